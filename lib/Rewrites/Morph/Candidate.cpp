//===- Candidate.cpp - Builds an op and compares it with the target -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Candidate.h"

#include "Layout.h"
#include "Reduce.h"
#include "llvm/ADT/edit_distance.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::scalpel;

/// A lone loop also gives the extent of that loop, so it equals only itself.
static bool isSameIndex(AffineExpr a, AffineExpr b, unsigned numLoops) {
  if (a == b || isa<AffineDimExpr>(a) || isa<AffineDimExpr>(b))
    return a == b;
  return simplifyAffineExpr(a, numLoops, 0) ==
         simplifyAffineExpr(b, numLoops, 0);
}

static unsigned countDifferentIndices(AffineMap a, AffineMap b) {
  if (a.getNumResults() != b.getNumResults())
    return llvm::ComputeEditDistance(a.getResults(), b.getResults());
  return llvm::count_if(llvm::seq(a.getNumResults()), [&](unsigned i) {
    return !isSameIndex(a.getResult(i), b.getResult(i), a.getNumDims());
  });
}

static std::string nameOperand(const GenericForm &form, NodeId id) {
  if (id < form.body.numInputs)
    return llvm::formatv("input {0}", id);
  if (id >= form.maps.size())
    return "a scalar";
  if (form.getNumInits() == 1)
    return "the output";
  return llvm::formatv("output {0}", id - form.body.numInputs);
}

namespace {
/// One op beside the target. Each check returns the first difference.
struct Comparison {
  std::optional<Difference> compareMaps() const;
  std::optional<Difference> compareLoops(const BodyMatch &match) const;
  std::optional<Difference> verifyWithBody() const;
  std::optional<Difference> checkLoopOrder() const;
  std::optional<Difference> checkAttributes() const;

  const Entry &entry;
  const GenericForm &form;
  ArrayRef<NodeId> operands;
  const Layout &layout;
  Prototype &prototype;
};
} // namespace

std::optional<Difference> Comparison::compareMaps() const {
  std::optional<Difference> first;
  unsigned total = 0;
  for (auto [id, map] : llvm::zip_equal(operands, prototype.getMaps())) {
    AffineMap want = layout.toTarget(map), have = form.getMap(id);
    unsigned count = countDifferentIndices(want, have);
    total += count;
    if (count != 0 && !first)
      first = Difference(0, "{0} is indexed by {1}, not {2}",
                         nameOperand(form, id), Indices{have}, Indices{want});
  }
  if (first)
    first->distance = std::min(distance::index + total - 1, distance::map);
  return first;
}

std::optional<Difference>
Comparison::compareLoops(const BodyMatch &match) const {
  for (auto [loop, type] :
       llvm::zip_equal(layout.loops, prototype.getIterators()))
    if (form.iterators[loop] != type)
      return Difference(distance::index, "loop d{0} is marked {1}, not {2}",
                        loop, utils::stringifyEnum(form.iterators[loop]),
                        utils::stringifyEnum(type));
  for (auto [position, loop] : match.loops)
    if (layout.loops[position] != loop)
      return Difference(distance::index,
                        "the body has linalg.index {0} in place of {1}", loop,
                        layout.loops[position]);
  return std::nullopt;
}

std::optional<Difference> Comparison::verifyWithBody() const {
  const std::optional<std::string> &objection = prototype.complete();
  if (!objection)
    return std::nullopt;
  Operation *op = prototype.getOp();
  if (form.hasUniformSizes)
    return Difference(distance::verifier, "its verifier objects: {0}",
                      *objection);
  return Difference(distance::verifier,
                    "its verifier objects to the types {0}: {1}",
                    FunctionType::get(op->getContext(), op->getOperandTypes(),
                                      op->getResultTypes()),
                    *objection);
}

std::optional<Difference> Comparison::checkLoopOrder() const {
  auto keepsOrderOf = [&](auto isRelevant) {
    SmallVector<unsigned> loops(layout.loops);
    llvm::erase_if(loops, [&](unsigned loop) {
      return form.unitLoops[loop] || !isRelevant(loop);
    });
    return llvm::is_sorted(loops);
  };
  if (keepsOrderOf([](unsigned) { return true; }))
    return std::nullopt;

  Indices order{AffineMap::getPermutationMap(layout.loops,
                                             prototype.getOp().getContext())};
  if (form.body.effect)
    return Difference(distance::obstacle,
                      "its loops would run in the order {0}, and the body "
                      "touches memory",
                      order)
        .at(*form.body.effect);
  if (form.overlappingInput)
    return Difference(distance::obstacle,
                      "its loops would run in the order {0}, and {1} may "
                      "overlap the output",
                      order, nameOperand(form, *form.overlappingInput));
  // The other ops only ever sum up, or take a minimum or a maximum.
  if (entry.mapSource != MapSource::Reduce || isOrderFreeReduction(form.body) ||
      keepsOrderOf([&](unsigned loop) {
        return form.iterators[loop] == utils::IteratorType::reduction;
      }))
    return std::nullopt;
  return Difference(distance::obstacle,
                    "its loops would run in the order {0}, and the result of "
                    "this reduction depends on the order",
                    order);
}

std::optional<Difference> Comparison::checkAttributes() const {
  for (NamedAttribute attr : form.userAttributes)
    if (llvm::is_contained(entry.name.getAttributeNames(), attr.getName()) &&
        prototype.getOp()->getAttr(attr.getName()) != attr.getValue())
      return Difference(
          distance::obstacle,
          "its attribute '{0}' cannot carry over, because that op "
          "has one of the same name",
          attr.getName());
  return std::nullopt;
}

/// What a body that is not printed cannot hold.
static std::optional<Difference> findLoss(const Body &body, bool dropFlags) {
  if (body.effect)
    return Difference(distance::obstacle,
                      "the body also has {0}, which has side effects",
                      *body.nodes[*body.effect].name)
        .at(*body.effect);
  for (auto [id, node] : llvm::enumerate(body.nodes)) {
    if (dropFlags || node.flags.empty())
      continue;
    Attribute flag = node.flags.front().getValue();
    return Difference(distance::obstacle,
                      "it cannot keep the flag {0} of {1}; drop_flags allows "
                      "losing it",
                      isa<UnitAttr>(flag) ? "exact" : llvm::to_string(flag),
                      *node.name)
        .at(id);
  }
  return std::nullopt;
}

/// Where the sizes cannot matter they are left dynamic, so that targets of all
/// sizes share a prototype.
static Type getPrototypeType(const GenericForm &form, NodeId id) {
  Type type = form.getOperandType(id);
  if (!form.hasUniformSizes || !isa<RankedTensorType, MemRefType>(type))
    return type;
  auto shaped = cast<ShapedType>(type);
  SmallVector<int64_t> shape(shaped.getRank(), ShapedType::kDynamic);
  if (isa<MemRefType>(type))
    return MemRefType::get(shape, shaped.getElementType());
  return RankedTensorType::get(shape, shaped.getElementType());
}

static Candidate::BodySource chooseBody(const Entry &entry,
                                        const GenericForm &form,
                                        ArrayRef<NodeId> inputs,
                                        linalg::LinalgOp prototype) {
  if (entry.mapSource == MapSource::Reduce)
    return Candidate::BodySource::AdaptedTarget;
  if (llvm::any_of(inputs,
                   [&](NodeId id) { return id >= form.body.numInputs; }))
    return Candidate::BodySource::Prototype;
  Body built(*prototype.getBlock(), entry.numInputs);
  return built.isSpelledLike(form.body) ? Candidate::BodySource::Target
                                        : Candidate::BodySource::Prototype;
}

OrDifference<Candidate> scalpel::tryCandidate(Catalog &catalog,
                                              const Entry &entry,
                                              const GenericForm &form,
                                              const BodyMatch &match,
                                              bool dropFlags) {
  SmallVector<NodeId, 4> operands(match.inputs);
  llvm::append_range(operands,
                     llvm::seq<NodeId>(form.body.numInputs, form.maps.size()));
  auto maps =
      llvm::map_to_vector(operands, [&](NodeId id) { return form.getMap(id); });
  OrDifference<Layout> guess = guessLayout(entry, form, maps);
  if (auto *difference = std::get_if<Difference>(&guess))
    return std::move(*difference);
  const Layout &layout = std::get<Layout>(guess);

  MLIRContext *context = form.userAttributes.getContext();
  auto types = llvm::map_to_vector(
      operands, [&](NodeId id) { return getPrototypeType(form, id); });
  Prototype &prototype = catalog.getPrototype(
      entry, TupleType::get(context, types), form.getNumInits(),
      DictionaryAttr::get(context, layout.attributes));
  Comparison comparison{entry, form, operands, layout, prototype};
  std::optional<Difference> difference = comparison.compareMaps();
  if (!difference)
    difference = comparison.compareLoops(match);
  if (!difference)
    difference = comparison.verifyWithBody();
  if (!difference && entry.mapSource != MapSource::Reduce)
    difference = findLoss(form.body, dropFlags);
  if (!difference)
    difference = comparison.checkLoopOrder();
  if (!difference)
    difference = comparison.checkAttributes();
  if (difference)
    return std::move(*difference);
  return Candidate{prototype.getOp(), match.inputs, layout.loops,
                   chooseBody(entry, form, match.inputs, prototype.getOp())};
}
