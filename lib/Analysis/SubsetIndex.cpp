//===- SubsetIndex.cpp - Finds overlaps among many subsets ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/SubsetIndex.h"

#include "scalpel/Analysis/IndexAlgebra.h"

#include <numeric>

using namespace mlir;
using namespace mlir::scalpel;

/// A search that takes longer reports the subset that it has got to.
static constexpr unsigned kMaxVisits = 1024;

/// Orders offsets by all but their constants.
static bool hasLowerBase(const Span *a, const Span *b) {
  if (!a || !b)
    return !a && b;
  ArrayRef<IndexExpr::Term> x = a->offset.getTerms(), y = b->offset.getTerms();
  return std::lexicographical_compare(
      x.begin(), x.end(), y.begin(), y.end(), [](auto p, auto q) {
        return std::tie(p.atom, p.factor) < std::tie(q.atom, q.factor);
      });
}

static bool haveSameBase(const Span *a, const Span *b) {
  return a && b && !hasLowerBase(a, b) && !hasLowerBase(b, a);
}

static IndexExpr getBase(const Span *span) {
  return span->offset - span->offset.getConstantTerm();
}

static IndexExpr narrow(WideInt value) {
  return value > INT64_MIN && value <= INT64_MAX
             ? IndexExpr(static_cast<int64_t>(value))
             : IndexExpr::getUnknown();
}

SubsetIndex::SubsetIndex(ArrayRef<Entry> entries, unsigned rank,
                         IndexAlgebra &algebra)
    : rank(rank), algebra(algebra), entries(entries) {
  if (entries.size() < 2)
    return;
  for (const Entry &entry : entries)
    for (unsigned dim : llvm::seq(rank))
      entryHulls.push_back(entry.subset ? getHull((*entry.subset)[dim])
                                        : Hull());
  auto members = llvm::to_vector(llvm::seq<unsigned>(entries.size()));
  build(members);
}

SubsetIndex::Hull SubsetIndex::getHull(const Span &span) const {
  if (span.offset.isUnknown())
    return {};
  WideInt first = span.offset.getConstantTerm();
  WideInt steps =
      std::clamp<WideInt>(algebra.getRange(span.size).high, 1, INT64_MAX) - 1;
  std::optional<int64_t> stride = steps == 0 ? 1 : span.stride.getConstant();
  if (!stride || *stride < 1)
    return {};
  WideInt last = first + steps * *stride;
  if (*stride == 1)
    return {&span, first, last, last, 0, true};
  return {&span, first, first, last, *stride, true};
}

/// The dim that holds the most subsets side by side. Failing that, one whose
/// bases differ, so that the halves come to have one each.
unsigned SubsetIndex::chooseDim(ArrayRef<unsigned> members) const {
  unsigned best = 0;
  WideInt bestScore = 0;
  for (unsigned dim : llvm::seq(rank)) {
    const Hull &first = entryHulls[members.front() * rank + dim];
    WideInt low = first.low, high = first.low, length = Interval::infinity;
    bool isMixed = false;
    for (unsigned member : members) {
      const Hull &hull = entryHulls[member * rank + dim];
      isMixed |= !haveSameBase(first.sample, hull.sample);
      low = std::min(low, hull.low);
      high = std::max(high, hull.low);
      length = std::min(length, hull.high - hull.low + 1);
    }
    WideInt score = isMixed ? 1 : 2 * ((high - low) / length);
    if (score > bestScore)
      std::tie(best, bestScore) = std::pair(dim, score);
  }
  return best;
}

unsigned SubsetIndex::build(MutableArrayRef<unsigned> members) {
  unsigned node = nodes.size(), entry = members.front();
  nodes.push_back({entry, 0, entries[entry].isWrite});
  llvm::append_range(nodeHulls,
                     ArrayRef(entryHulls).slice(size_t{entry} * rank, rank));
  if (members.size() == 1)
    return node;

  size_t half = members.size() / 2;
  if (rank > 0) {
    unsigned dim = chooseDim(members);
    std::nth_element(members.begin(), members.begin() + half, members.end(),
                     [&](unsigned a, unsigned b) {
                       const Hull &x = entryHulls[a * rank + dim];
                       const Hull &y = entryHulls[b * rank + dim];
                       if (hasLowerBase(x.sample, y.sample))
                         return true;
                       return !hasLowerBase(y.sample, x.sample) &&
                              std::tie(x.low, a) < std::tie(y.low, b);
                     });
  }
  unsigned left = build(members.take_front(half));
  unsigned right = build(members.drop_front(half));
  nodes[node] = {entry, right, nodes[left].hasWrite || nodes[right].hasWrite};
  for (unsigned dim : llvm::seq(rank)) {
    const Hull &a = nodeHulls[left * rank + dim],
               &b = nodeHulls[right * rank + dim];
    nodeHulls[node * rank + dim] =
        haveSameBase(a.sample, b.sample)
            ? Hull{a.sample, std::min(a.low, b.low), std::max(a.high, b.high),
                   std::max(a.last, b.last), std::gcd(a.stride, b.stride)}
            : Hull();
  }
  return node;
}

bool SubsetIndex::endsBefore(const Hull &a, const Hull &b) const {
  bool isComparable = haveSameBase(a.sample, b.sample);
  if (isComparable && (a.last < b.low || a.low > b.low))
    return a.last < b.low;
  bool hasDynamicSize = a.isExact && !a.sample->size.getConstant();
  if (isComparable && !hasDynamicSize)
    return false;
  IndexExpr start = getBase(b.sample) + narrow(b.low);
  IndexExpr last = hasDynamicSize
                       ? a.sample->offset + (a.sample->size - 1) *
                                                std::max<int64_t>(a.stride, 1)
                       : getBase(a.sample) + narrow(a.last);
  if (algebra.isAtMost(last + 1, start))
    return true;
  if (!a.isExact || !b.isExact)
    return false;
  // Both ends are valid indices, so a sum that leads from one to the other in a
  // step shorter than 2^63 has not wrapped: it would be negative.
  IndexExpr gap = algebra.unwrap(start - last - 1);
  return gap.getConstant() >= 0 ||
         (hasDynamicSize && algebra.unwrap(gap - a.sample->size).isZero());
}

bool SubsetIndex::areDisjoint(const Hull &a, const Hull &b) const {
  if (!a.sample || !b.sample)
    return false;
  if (endsBefore(a, b) || endsBefore(b, a))
    return true;
  // They may still interleave: both repeat with a period, in other phases.
  Congruence gap = {0, 0};
  if (!haveSameBase(a.sample, b.sample))
    gap = algebra.getCongruence(getBase(b.sample) - getBase(a.sample));
  int64_t period = std::gcd(std::gcd(a.stride, b.stride), gap.modulus);
  if (period < 2)
    return false;
  WideInt phase = floorRemainder(gap.remainder + b.low - a.low, period);
  return phase > a.high - a.low && phase + (b.high - b.low) < period;
}

std::optional<unsigned> SubsetIndex::findConflict(unsigned entry) const {
  SmallVector<unsigned, 32> pending(nodes.empty() ? 0 : 1, 0);
  for (unsigned visits = 0; !pending.empty(); ++visits) {
    unsigned at = pending.pop_back_val();
    const Node &node = nodes[at];
    if ((!node.right && node.entry == entry) ||
        (!node.hasWrite && !entries[entry].isWrite))
      continue;
    if (visits < kMaxVisits &&
        llvm::any_of(
            llvm::seq(rank),
            [&](unsigned dim) {
              return areDisjoint(entryHulls[entry * rank + dim],
                                 nodeHulls[at * rank + dim]);
            }))
      continue;
    if (!node.right)
      return node.entry;
    pending.append({node.right, at + 1});
  }
  return std::nullopt;
}
