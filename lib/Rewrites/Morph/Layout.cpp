//===- Layout.cpp - Reads loop order and attributes off the maps ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Layout.h"

using namespace mlir;
using namespace mlir::scalpel;

static AffineMap renameLoops(AffineMap map, ArrayRef<AffineExpr> names) {
  return map.replaceDimsAndSymbols(names, {}, names.size(), 0);
}

AffineMap Layout::toOp(AffineMap map) const {
  SmallVector<AffineExpr> names(loops.size());
  for (auto [position, loop] : llvm::enumerate(loops))
    names[loop] = getAffineDimExpr(position, map.getContext());
  return renameLoops(map, names);
}

AffineMap Layout::toTarget(AffineMap map) const {
  return renameLoops(map, llvm::map_to_vector(loops, [&](unsigned loop) {
                       return getAffineDimExpr(loop, map.getContext());
                     }));
}

static Layout keepOrder(unsigned numLoops) {
  return {llvm::to_vector(llvm::seq(numLoops)), {}};
}

/// The layout in which `permutation` is the identity.
static Layout orderLike(AffineMap permutation) {
  Layout layout;
  for (unsigned position : llvm::seq(permutation.getNumResults()))
    layout.loops.push_back(permutation.getDimPosition(position));
  return layout;
}

static Layout withMaps(Layout layout, ArrayRef<AffineMap> maps) {
  auto renamed = llvm::map_to_vector(
      maps, [&](AffineMap map) { return layout.toOp(map); });
  Builder builder(maps.back().getContext());
  layout.attributes.emplace_back("indexing_maps",
                                 builder.getAffineMapArrayAttr(renamed));
  return layout;
}

/// The loops of the op that the target's `map` does not use.
static Layout withDimensions(Layout layout, AffineMap map) {
  SmallVector<int64_t> dimensions;
  for (auto [position, loop] : llvm::enumerate(layout.loops))
    if (!map.isFunctionOfDim(loop))
      dimensions.push_back(position);
  layout.attributes.emplace_back(
      "dimensions", DenseI64ArrayAttr::get(map.getContext(), dimensions));
  return layout;
}

//===----------------------------------------------------------------------===//
// Ops with a fixed number of loops
//===----------------------------------------------------------------------===//

/// Pairs the loops that index the same dim by themselves. Loops that find no
/// partner fill the gaps in order.
static Layout pairLoops(ArrayRef<AffineMap> wanted, ArrayRef<AffineMap> maps) {
  constexpr unsigned none = -1;
  unsigned numLoops = maps.back().getNumDims();
  Layout layout{SmallVector<unsigned>(numLoops, none), {}};
  auto isTaken = [&](unsigned loop) {
    return llvm::is_contained(layout.loops, loop);
  };
  for (auto [want, have] :
       llvm::zip(llvm::reverse(wanted), llvm::reverse(maps))) {
    for (auto [a, b] : llvm::zip(want.getResults(), have.getResults())) {
      auto position = dyn_cast<AffineDimExpr>(a);
      auto loop = dyn_cast<AffineDimExpr>(b);
      if (position && loop && layout.loops[position.getPosition()] == none &&
          !isTaken(loop.getPosition()))
        layout.loops[position.getPosition()] = loop.getPosition();
    }
  }
  for (unsigned loop : llvm::seq(numLoops))
    if (!isTaken(loop))
      *llvm::find(layout.loops, none) = loop;
  return layout;
}

/// The factor of `loop` in a sum of multiples of loops; 1 if it has none.
static int64_t getFactor(AffineExpr sum, unsigned loop, unsigned numLoops) {
  SmallVector<int64_t> unit(numLoops, 0);
  unit[loop] = 1;
  auto factor = dyn_cast<AffineConstantExpr>(
      sum.replaceDims(getAffineConstantExprs(unit, sum.getContext())));
  return factor && factor.getValue() != 0 ? factor.getValue() : 1;
}

/// Each sum in the first map is a window: a parallel loop times its stride,
/// plus a reduction loop times its dilation.
static Layout withWindows(Layout layout, const Entry &entry, AffineMap image) {
  ArrayRef<utils::IteratorType> iterators = entry.getDefaultIterators();
  SmallVector<int64_t> strides, dilations;
  for (auto [want, have] : llvm::zip_equal(
           entry.getDefaultMaps().front().getResults(), image.getResults())) {
    if (isa<AffineDimExpr>(want))
      continue;
    for (auto [position, loop] : llvm::enumerate(layout.loops)) {
      if (!want.isFunctionOfDim(position))
        continue;
      bool isStride = iterators[position] == utils::IteratorType::parallel;
      (isStride ? strides : dilations)
          .push_back(getFactor(have, loop, iterators.size()));
    }
  }
  Builder builder(image.getContext());
  layout.attributes.emplace_back("strides", builder.getI64TensorAttr(strides));
  layout.attributes.emplace_back("dilations",
                                 builder.getI64TensorAttr(dilations));
  return layout;
}

static OrDifference<Layout> guessDefined(const Entry &entry,
                                         ArrayRef<AffineMap> maps) {
  ArrayRef<AffineMap> wanted = entry.getDefaultMaps();
  for (auto [want, have] : llvm::zip_equal(wanted, maps))
    if (want.getNumResults() != have.getNumResults())
      return Difference(distance::structure - 1,
                        "an operand has rank {0}, not {1}",
                        have.getNumResults(), want.getNumResults());
  Layout layout = pairLoops(wanted, maps);
  if (llvm::any_of(entry.name.getAttributeNames(),
                   [](StringAttr name) { return name == "strides"; }))
    return withWindows(std::move(layout), entry, maps.front());
  return layout;
}

/// Whether `map` only transposes and broadcasts the dims of `whole`.
static bool isRearranged(AffineMap map, AffineMap whole) {
  return map.getNumResults() != 0 && map.isProjectedPermutation() &&
         llvm::all_of(map.getResults(), [&](AffineExpr loop) {
           return llvm::is_contained(whole.getResults(), loop);
         });
}

/// The output keeps its default map, which places the parallel loops. A batch
/// that is reduced is the first dim of an input that has all its dims.
static Layout guessOverridden(const Entry &entry, ArrayRef<AffineMap> maps) {
  ArrayRef<AffineMap> wanted = entry.getDefaultMaps();
  AffineMap widest = maps[maps[0].getNumResults() < maps[1].getNumResults()];
  Layout layout = pairLoops({wanted.front().getSliceMap(0, 1), wanted.back()},
                            {widest, maps.back()});
  if (layout.toOp(maps.back()) == wanted.back() &&
      isRearranged(layout.toOp(maps[0]), wanted[0]) &&
      isRearranged(layout.toOp(maps[1]), wanted[1]))
    return withMaps(std::move(layout), maps);
  return pairLoops(wanted, maps);
}

//===----------------------------------------------------------------------===//
// Ops of any rank
//===----------------------------------------------------------------------===//

static OrDifference<Layout> guessTranspose(AffineMap input, AffineMap output) {
  if (!input.isPermutation() || input == output)
    return Difference(distance::structure,
                      "the input, at {0}, is not transposed", Indices{input});
  SmallVector<int64_t> permutation;
  for (AffineExpr loop : output.getResults())
    permutation.push_back(*input.getResultPosition(loop));
  Layout layout = orderLike(output);
  layout.attributes.emplace_back(
      "permutation", DenseI64ArrayAttr::get(input.getContext(), permutation));
  return layout;
}

static OrDifference<Layout> guessBroadcast(AffineMap input, AffineMap output) {
  if (llvm::all_of(llvm::seq(input.getNumDims()),
                   [&](unsigned loop) { return input.isFunctionOfDim(loop); }))
    return Difference(distance::structure,
                      "the input, at {0}, is not broadcast", Indices{input});
  return withDimensions(orderLike(output), input);
}

static OrDifference<Layout> guessElementwise(const GenericForm &form,
                                             ArrayRef<AffineMap> maps) {
  for (AffineMap map : maps) {
    SmallVector<AffineExpr> loops(map.getResults());
    llvm::erase(loops, getAffineConstantExpr(0, map.getContext()));
    if (!AffineMap::get(map.getNumDims(), 0, loops, map.getContext())
             .isProjectedPermutation())
      return Difference(distance::map,
                        "an input is read at {0}, which is no transposition "
                        "or broadcast",
                        Indices{map});
  }
  return withMaps(form.isOrdered() ? keepOrder(form.getNumLoops())
                                   : orderLike(maps.back()),
                  maps);
}

static OrDifference<Layout> guessContract(ArrayRef<AffineMap> maps) {
  for (AffineMap map : maps)
    if (!map.isProjectedPermutation())
      return Difference(distance::map,
                        "an operand is indexed by {0}, where each index must "
                        "be a loop of its own",
                        Indices{map});
  return withMaps(keepOrder(maps.back().getNumDims()), maps);
}

static OrDifference<Layout> guessReduce(AffineMap input, AffineMap output) {
  if (!input.isPermutation())
    return Difference(distance::structure,
                      "an input is read at {0}, not once by every loop",
                      Indices{input});
  return withDimensions(orderLike(input), output);
}

OrDifference<Layout> scalpel::guessLayout(const Entry &entry,
                                          const GenericForm &form,
                                          ArrayRef<AffineMap> maps) {
  MapSource source = entry.mapSource;
  AffineMap output = maps.back();
  if (source == MapSource::Contract)
    return guessContract(maps);
  if (source == MapSource::Reduce)
    return guessReduce(maps.front(), output);

  if (size_t numLoops = entry.getDefaultIterators().size()) {
    if (numLoops != form.getNumLoops())
      return Difference(distance::structure, "it has {0} loops, not {1}",
                        form.getNumLoops(), numLoops);
    if (source == MapSource::Overridable)
      return guessOverridden(entry, maps);
    return guessDefined(entry, maps);
  }

  if (!output.isPermutation())
    return Difference(distance::structure,
                      "the output is written at {0}, not once by every loop",
                      Indices{output});
  if (source == MapSource::Transpose)
    return guessTranspose(maps.front(), output);
  if (source == MapSource::Broadcast)
    return guessBroadcast(maps.front(), output);
  if (source == MapSource::Elementwise)
    return guessElementwise(form, maps);
  return orderLike(output);
}
