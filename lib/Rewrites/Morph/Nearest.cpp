//===- Nearest.cpp - Says which op a target comes closest to --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nearest.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::scalpel;

static std::string nameEntry(const Entry &entry) {
  std::string name = entry.name.getStringRef().str();
  if (!entry.variant)
    return name;
  Attribute variant = entry.variant->getValue();
  if (auto kind = dyn_cast<linalg::ElementwiseKindAttr>(variant))
    return name + " " + linalg::stringifyEnum(kind.getValue()).str();
  return name + " with unsigned casts";
}

static std::string nameNode(const Body &body, NodeId id) {
  const Node &node = body.nodes[id];
  switch (node.kind) {
  case Node::Input:
    return llvm::formatv("input {0}", id);
  case Node::Init:
    return "the output's old value";
  case Node::Captured:
    return "a captured value";
  case Node::Constant:
    return llvm::formatv("the constant {0}", node.constant);
  default:
    return node.name->getStringRef().str();
  }
}

static std::string describeEdit(const Edit &edit, const Body &pattern,
                                const Body &body) {
  std::string have = nameNode(body, edit.have);
  std::string want = pattern.nodes[edit.want].kind == Node::Input
                         ? "an input"
                         : nameNode(pattern, edit.want);
  if (edit.kind == Edit::Missing)
    return "the body lacks " + want;
  if (edit.kind == Edit::Extra)
    return llvm::formatv("the body has an extra {0} between {1} and {2}", have,
                         nameNode(body, edit.before),
                         edit.after ? nameNode(body, *edit.after)
                                    : "the yield");
  if (have == want)
    return llvm::formatv("{0} has other attributes", have);
  return llvm::formatv("the body has {0} in place of {1}", have, want);
}

namespace {
/// Lower is nearer: the distance, then how unlike the exchanged ops are named.
using Score = std::pair<unsigned, unsigned>;

struct Nearest {
  void consider(const Search::Attempt &attempt);

  const Body &body;
  Score score = {-1, 0};
  Explanation explanation = {};
};
} // namespace

static Score rate(const Search::Attempt &attempt, const Body &body) {
  constexpr unsigned unlike = 32;
  Score score;
  if (const auto *difference = std::get_if<Difference>(&attempt.outcome))
    score.first = difference->distance;
  for (const Edit &edit : attempt.edits) {
    score.first += distance::edit;
    auto want = attempt.pattern->nodes[edit.want].name;
    auto have = body.nodes[edit.have].name;
    if (edit.kind == Edit::Other && want && have)
      score.second += want->getStringRef().edit_distance(have->getStringRef());
    else
      score.second += unlike + (edit.kind != Edit::Other);
  }
  return score;
}

void Nearest::consider(const Search::Attempt &attempt) {
  Score rating = rate(attempt, body);
  if (rating >= score)
    return;
  score = rating;
  SmallVector<std::string> clauses;
  llvm::SmallSetVector<NodeId, 2> culprits;
  for (const Edit &edit : attempt.edits) {
    std::string clause = describeEdit(edit, *attempt.pattern, body);
    if (!llvm::is_contained(clauses, clause))
      clauses.push_back(clause);
    if (edit.kind != Edit::Missing && body.nodes[edit.have].name)
      culprits.insert(edit.have);
  }
  if (const auto *difference = std::get_if<Difference>(&attempt.outcome)) {
    clauses.push_back(difference->describe());
    if (difference->node)
      culprits.insert(*difference->node);
  }
  explanation = {llvm::formatv("this would be {0}, except that {1}",
                               nameEntry(attempt.entry),
                               llvm::join(clauses, ", and ")),
                 culprits.takeVector()};
}

/// Whether the names have a stem in common, as maxnumf and maximumf do.
static bool haveSameStem(const Node &a, const Node &b) {
  constexpr size_t stem = 3;
  return a.name && b.name &&
         a.name->stripDialect().take_front(stem) ==
             b.name->stripDialect().take_front(stem);
}

/// Any body turns into any other once all its ops are exchanged, so something
/// has to stay: an op, or the accumulation.
static bool isRelated(const Search::Attempt &attempt, const Body &body,
                      size_t numOps) {
  size_t numLost = llvm::count_if(attempt.edits, [&](const Edit &edit) {
    const Node &have = body.nodes[edit.have];
    return edit.kind != Edit::Missing && have.name &&
           have.kind != Node::Constant &&
           !haveSameStem(attempt.pattern->nodes[edit.want], have);
  });
  return numLost < std::max<size_t>(numOps, 1) ||
         llvm::any_of(
             body.nodes,
             [](const Node &node) {
               return node.kind == Node::Init && node.used;
             });
}

/// For a target that is near no op.
static Explanation describeBody(const Search &search, const GenericForm &form,
                                ArrayRef<NodeId> ops) {
  StringRef kinds = search.named ? "named or category" : "category";
  if (form.getNumInits() != 1)
    return {llvm::formatv("it has {0} outputs, and no {1} op with these loops "
                          "has that many",
                          form.getNumInits(), kinds),
            {}};
  if (ops.empty())
    return {llvm::formatv("no {0} op only yields {1}", kinds,
                          nameNode(form.body, form.body.yields.front())),
            {}};
  constexpr size_t maxListed = 6;
  auto names = llvm::map_range(ops.take_front(maxListed), [&](NodeId id) {
    return nameNode(form.body, id);
  });
  std::string text = llvm::formatv("no {0} op has a body like this one: {1}",
                                   kinds, llvm::interleaved(names));
  if (ops.size() > maxListed)
    text += llvm::formatv(" and {0} more", ops.size() - maxListed);
  return {text, {ops.back()}};
}

Explanation scalpel::explainNearest(const Search &search,
                                    const GenericForm &form) {
  SmallVector<NodeId> ops;
  for (auto [id, node] : llvm::enumerate(form.body.nodes))
    if (node.name && node.kind != Node::Constant)
      ops.push_back(id);

  unsigned maxEdits = std::min<size_t>(ops.size(), 2);
  Nearest nearest{form.body};
  for (unsigned numEdits = 0;
       numEdits <= maxEdits && numEdits * distance::edit < nearest.score.first;
       ++numEdits)
    search.run(form, numEdits, /*anyLoops=*/true,
               [&](const Search::Attempt &attempt) {
                 if (isRelated(attempt, form.body, ops.size()))
                   nearest.consider(attempt);
                 return false;
               });
  if (nearest.explanation.text.empty())
    return describeBody(search, form, ops);
  return nearest.explanation;
}
