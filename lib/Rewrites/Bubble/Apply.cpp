//===- Apply.cpp - Swaps a slice and its reshapes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceSlice.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::scalpel {

using Groups = SmallVector<ReassociationIndices, 4>;

static int64_t getStaticOrDynamic(OpFoldResult index) {
  auto constant = dyn_cast<Attribute>(index);
  return constant ? cast<IntegerAttr>(constant).getInt() : ShapedType::kDynamic;
}

/// A tensor type with the elements and the encoding of `like`.
static RankedTensorType withShape(Value like, ArrayRef<int64_t> shape) {
  return cast<RankedTensorType>(like.getType()).clone(shape);
}

/// The verifier rejects some constant offsets that are valid at run time, as
/// that of an empty slice at the end, and any out of bounds in unreached code.
static bool isVerifiable(const Range &range, int64_t dim) {
  int64_t offset = getStaticOrDynamic(range.offset);
  if (ShapedType::isDynamic(offset) || ShapedType::isDynamic(dim))
    return ShapedType::isDynamic(offset) || offset >= 0;
  int64_t size = getStaticOrDynamic(range.size);
  int64_t stride = getStaticOrDynamic(range.stride);
  WideInt last = offset;
  if (ShapedType::isStatic(size) && ShapedType::isStatic(stride))
    last += WideInt(size - 1) * stride;
  return 0 <= offset && offset < dim && INT64_MIN < last && last < dim;
}

static tensor::ExtractSliceOp createSlice(RewriterBase &rewriter,
                                          IndexBuilder &indices, Location loc,
                                          Value source,
                                          ArrayRef<Range> ranges) {
  SmallVector<Value, 4> offsets, sizes, strides;
  SmallVector<int64_t, 4> staticOffsets, staticSizes, staticStrides;
  auto append = [](OpFoldResult index, auto &values, auto &numbers) {
    numbers.push_back(getStaticOrDynamic(index));
    if (auto value = dyn_cast<Value>(index))
      values.push_back(value);
  };
  for (auto [range, dim] :
       llvm::zip_equal(ranges, cast<ShapedType>(source.getType()).getShape())) {
    append(isVerifiable(range, dim) ? range.offset
                                    : indices.getValue(range.offset),
           offsets, staticOffsets);
    append(range.size, sizes, staticSizes);
    append(range.stride, strides, staticStrides);
  }
  return tensor::ExtractSliceOp::create(
      rewriter, loc, withShape(source, staticSizes), source, offsets, sizes,
      strides, staticOffsets, staticSizes, staticStrides);
}

/// Each dropped group has only dims of size 1, and joins a neighbour.
static Groups mergeDropped(ArrayRef<ReassociationIndices> groups,
                           const llvm::SmallBitVector &dropped) {
  Groups merged;
  ReassociationIndices pending;
  for (auto [position, group] : llvm::enumerate(groups)) {
    pending.append(group);
    if (!dropped[position])
      merged.push_back(std::exchange(pending, {}));
  }
  if (!merged.empty())
    merged.back().append(pending);
  return merged;
}

static Operation *createCollapse(RewriterBase &rewriter, Location loc,
                                 Value source, Value like,
                                 ArrayRef<ReassociationIndices> groups) {
  ArrayRef<int64_t> dims = cast<ShapedType>(source.getType()).getShape();
  SmallVector<int64_t, 4> shape;
  for (const ReassociationIndices &group : groups) {
    ArrayRef<int64_t> members = dims.slice(group.front(), group.size());
    shape.push_back(ShapedType::isDynamicShape(members)
                        ? ShapedType::kDynamic
                        : ShapedType::getNumElements(members));
  }
  return tensor::CollapseShapeOp::create(rewriter, loc, withShape(like, shape),
                                         source, groups);
}

static Operation *createExpand(RewriterBase &rewriter, const BubblePlan &plan,
                               Value source, Value like, ArrayRef<Range> taken,
                               const llvm::SmallBitVector &dropped) {
  Groups groups;
  SmallVector<OpFoldResult, 4> sizes;
  auto keep = [&](int64_t dim) {
    if (!dropped[dim])
      sizes.push_back(taken[dim].size);
  };
  for (const ReassociationIndices &group : plan.groups) {
    int64_t first = sizes.size();
    llvm::for_each(group, keep);
    groups.push_back(
        llvm::to_vector<2>(llvm::seq<int64_t>(first, sizes.size())));
  }
  if (plan.groups.empty())
    llvm::for_each(llvm::seq<int64_t>(taken.size()), keep);
  auto shape = llvm::map_to_vector<4>(sizes, getStaticOrDynamic);
  return tensor::ExpandShapeOp::create(rewriter, plan.reshape->getLoc(),
                                       withShape(like, shape), source, groups,
                                       sizes);
}

/// Gives `box` the rank of the plan's slice. Returns the op that stands in for
/// the old reshape, and the value with that rank.
static std::pair<Operation *, Value> createReshape(RewriterBase &rewriter,
                                                   const BubblePlan &plan,
                                                   Value box,
                                                   ArrayRef<Range> taken) {
  tensor::ExtractSliceOp slice = plan.slice;
  llvm::SmallBitVector none(taken.size());
  bool keepsRank = slice.getType().getRank() == std::ptrdiff_t(taken.size());
  llvm::SmallBitVector dropped = keepsRank ? none : slice.getDroppedDims();
  if (isa<tensor::CollapseShapeOp>(plan.reshape)) {
    Operation *collapse =
        createCollapse(rewriter, plan.reshape->getLoc(), box, slice,
                       mergeDropped(plan.groups, dropped));
    return {collapse, collapse->getResult(0)};
  }

  auto isDropped = [&](ArrayRef<int64_t> group) {
    return llvm::all_of(group, [&](int64_t dim) { return dropped[dim]; });
  };
  if (llvm::none_of(plan.groups, isDropped)) {
    Operation *expand =
        createExpand(rewriter, plan, box, slice, taken, dropped);
    return {expand, expand->getResult(0)};
  }
  // An expand cannot drop a dim of its source, so a collapse follows.
  Operation *expand =
      createExpand(rewriter, plan, box, slice.getSource(), taken, none);
  Groups singles;
  for (int64_t dim : llvm::seq<int64_t>(taken.size()))
    singles.push_back({dim});
  return {expand, createCollapse(rewriter, slice.getLoc(), expand->getResult(0),
                                 slice, mergeDropped(singles, dropped))
                      ->getResult(0)};
}

/// Erases `op`, which has no uses, and the pure ops that only it needed.
static void eraseWithInputs(RewriterBase &rewriter, Operation *op,
                            IndexFacts &facts) {
  SmallVector<Operation *> dead = {op};
  while (!dead.empty()) {
    Operation *last = dead.pop_back_val();
    llvm::SmallSetVector<Operation *, 4> inputs;
    for (Value operand : last->getOperands())
      if (Operation *input = operand.getDefiningOp())
        inputs.insert(input);
    for (Value result : last->getResults())
      facts.forget(result);
    rewriter.eraseOp(last);
    for (Operation *input : inputs)
      if (input->getNumRegions() == 0 && isOpTriviallyDead(input))
        dead.push_back(input);
  }
}

static BubbleResult passReshape(RewriterBase &rewriter, const BubblePlan &plan,
                                IndexFacts &facts) {
  tensor::ExtractSliceOp slice = plan.slice;
  rewriter.setInsertionPoint(slice);
  IndexBuilder indices(rewriter, slice.getLoc());
  SmallVector<Range, 4> taken = getTakenRanges(indices, plan);
  tensor::ExtractSliceOp box = createSlice(
      rewriter, indices, slice.getLoc(), plan.reshape->getOperand(0),
      computeSourceRanges(indices, plan, taken));
  auto [reshape, result] = createReshape(rewriter, plan, box, taken);
  box->setDiscardableAttrs(slice->getDiscardableAttrDictionary());
  reshape->setDiscardableAttrs(plan.reshape->getDiscardableAttrDictionary());
  if (result.getType() != slice.getType())
    result = tensor::CastOp::create(rewriter, slice.getLoc(), slice.getType(),
                                    result);
  rewriter.replaceAllUsesWith(slice.getResult(), result);
  eraseWithInputs(rewriter, slice, facts);
  return {box, reshape};
}

BubbleResult applyBubble(RewriterBase &rewriter, const BubblePlan &plan,
                         IndexFacts &facts) {
  BubbleResult result = passReshape(rewriter, plan, facts);
  // In unreachable code a chain may be a cycle.
  SmallPtrSet<Operation *, 8> passed = {plan.reshape, result.reshape};
  while (OrRefusal<BubblePlan> next = planBubble(result.slice, facts)) {
    if (!passed.insert(next->reshape).second)
      break;
    BubbleResult above = passReshape(rewriter, *next, facts);
    passed.insert(above.reshape);
    result.slice = above.slice;
  }
  return result;
}

} // namespace mlir::scalpel
