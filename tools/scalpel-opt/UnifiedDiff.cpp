//===- UnifiedDiff.cpp - Prints the change between two payloads -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UnifiedDiff.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

static constexpr size_t kContext = 3;
/// Bounds the passes over any one line.
static constexpr unsigned kMaxDepth = 8;

namespace {
/// A line number in each text.
struct Point {
  size_t before, after;
};

/// The lines from `begin` to `end` of the first text become those of the
/// second.
struct Change {
  Point begin, end;
};

struct Line {
  StringRef text;
  /// A hash of the text, in which each name stands for the op that defines it.
  /// One new op renumbers all the values after it, but changes no other key.
  uint64_t key;

  bool matches(const Line &other) const {
    return key == other.key || text == other.text;
  }
};
using Lines = SmallVector<Line, 0>;

/// A patience diff: lines that occur once in each text anchor the rest.
class Differ {
public:
  Differ(Lines before, Lines after)
      : before(std::move(before)), after(std::move(after)) {
    compare({{0, 0}, {this->before.size(), this->after.size()}}, 0);
  }

  void print(raw_ostream &os) const;

private:
  void compare(Change span, unsigned depth);
  SmallVector<Point> findAnchors(Change span) const;
  void printHunk(raw_ostream &os, ArrayRef<Change> hunk) const;

  Lines before, after;
  SmallVector<Change> changes;
};
} // namespace

/// Takes the next `%value` or `#alias` off `text`, after what leads up to it.
static std::pair<StringRef, StringRef> takeName(StringRef &text) {
  StringRef lead = text.take_front(text.find_first_of("%#"));
  StringRef rest = text.drop_front(lead.size());
  text = rest.substr(1).drop_while(
      [](char c) { return isAlnum(c) || StringRef("$._-").contains(c); });
  return {lead, rest.drop_back(text.size())};
}

static Lines splitLines(StringRef text) {
  Lines lines;
  DenseMap<StringRef, uint64_t> definitions;
  for (StringRef line : split(text.rtrim('\n'), '\n')) {
    SmallVector<StringRef> results;
    bool inResults = line.ltrim().find_first_of("%#") == 0;
    hash_code shape = 0, operands = 0;
    for (StringRef rest = line; !rest.empty();) {
      auto [lead, name] = takeName(rest);
      shape = hash_combine(shape, lead);
      inResults &= !lead.contains('=');
      if (inResults)
        results.push_back(name);
      else if (auto known = definitions.find(name); known != definitions.end())
        operands = hash_combine(operands, known->second);
      else
        operands = hash_combine(operands, name);
    }
    for (auto [index, name] : enumerate(results))
      definitions[name] = hash_combine(shape, index);
    lines.push_back({line, hash_combine(shape, operands)});
  }
  return lines;
}

/// The longest subsequence of `points` that also ascends in the second text.
static SmallVector<Point> keepAscending(ArrayRef<Point> points) {
  constexpr size_t kNone = -1;
  SmallVector<size_t> tails, previous;
  for (auto [index, point] : enumerate(points)) {
    auto *tail = lower_bound(tails, point.after, [&](size_t tail, size_t line) {
      return points[tail].after < line;
    });
    previous.push_back(tail == tails.begin() ? kNone : tail[-1]);
    if (tail == tails.end())
      tails.push_back(index);
    else
      *tail = index;
  }
  SmallVector<Point> kept;
  for (size_t i = tails.empty() ? kNone : tails.back(); i != kNone;
       i = previous[i])
    kept.push_back(points[i]);
  std::reverse(kept.begin(), kept.end());
  return kept;
}

SmallVector<Point> Differ::findAnchors(Change span) const {
  struct Occurrences {
    size_t inBefore = 0, inAfter = 0, lastAfter = 0;
  };
  DenseMap<uint64_t, Occurrences> lines;
  for (size_t i = span.begin.before; i < span.end.before; ++i)
    ++lines[before[i].key].inBefore;
  for (size_t i = span.begin.after; i < span.end.after; ++i) {
    Occurrences &line = lines[after[i].key];
    ++line.inAfter;
    line.lastAfter = i;
  }
  SmallVector<Point> unique;
  for (size_t i = span.begin.before; i < span.end.before; ++i) {
    Occurrences line = lines.lookup(before[i].key);
    if (line.inBefore == 1 && line.inAfter == 1)
      unique.push_back({i, line.lastAfter});
  }
  return keepAscending(unique);
}

void Differ::compare(Change span, unsigned depth) {
  auto &[begin, end] = span;
  auto hasBothSides = [&] {
    return span.begin.before < span.end.before &&
           span.begin.after < span.end.after;
  };
  while (hasBothSides() && before[begin.before].matches(after[begin.after]))
    begin = {begin.before + 1, begin.after + 1};
  while (hasBothSides() && before[end.before - 1].matches(after[end.after - 1]))
    end = {end.before - 1, end.after - 1};
  if (begin.before == end.before && begin.after == end.after)
    return;

  SmallVector<Point> anchors;
  if (hasBothSides() && depth < kMaxDepth)
    anchors = findAnchors(span);
  if (anchors.empty())
    return changes.push_back(span);
  for (Point anchor : anchors) {
    compare({begin, anchor}, depth + 1);
    begin = {anchor.before + 1, anchor.after + 1};
  }
  compare(span, depth + 1);
}

static void printLines(raw_ostream &os, char mark, ArrayRef<Line> lines,
                       size_t begin, size_t end) {
  for (const Line &line : lines.slice(begin, end - begin)) {
    if (mark != ' ')
      os.changeColor(mark == '-' ? raw_ostream::RED : raw_ostream::GREEN);
    os << mark << line.text;
    if (mark != ' ')
      os.resetColor();
    os << '\n';
  }
}

void Differ::printHunk(raw_ostream &os, ArrayRef<Change> hunk) const {
  Point first = hunk.front().begin, last = hunk.back().end;
  size_t lead = std::min(kContext, first.before);
  size_t trail = std::min(kContext, before.size() - last.before);
  os.changeColor(raw_ostream::CYAN)
      << "@@ -" << first.before - lead + 1 << ','
      << last.before - first.before + lead + trail << " +"
      << first.after - lead + 1 << ','
      << last.after - first.after + lead + trail << " @@";
  os.resetColor() << '\n';
  size_t next = first.after - lead;
  for (const Change &change : hunk) {
    printLines(os, ' ', after, next, change.begin.after);
    printLines(os, '-', before, change.begin.before, change.end.before);
    printLines(os, '+', after, change.begin.after, change.end.after);
    next = change.end.after;
  }
  printLines(os, ' ', after, next, next + trail);
}

void Differ::print(raw_ostream &os) const {
  if (!changes.empty())
    os << "--- before\n+++ after\n";
  for (ArrayRef<Change> rest = changes; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() &&
           rest[count].begin.before - rest[count - 1].end.before <=
               2 * kContext)
      ++count;
    printHunk(os, rest.take_front(count));
    rest = rest.drop_front(count);
  }
}

void mlir::scalpel::printUnifiedDiff(raw_ostream &os, StringRef before,
                                     StringRef after) {
  if (before != after)
    Differ(splitLines(before), splitLines(after)).print(os);
}
