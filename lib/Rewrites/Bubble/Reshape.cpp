//===- Reshape.cpp - Gives a box the shape of the slice -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reshape.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::scalpel {

using Groups = SmallVector<ReassociationIndices, 4>;

/// A tensor type with the elements and the encoding of `like`.
static RankedTensorType withShape(Value like, ArrayRef<int64_t> shape) {
  auto type = cast<RankedTensorType>(like.getType());
  return type.getShape() == shape ? type : type.clone(shape);
}

/// Each dropped group has only dims of size 1, and joins a neighbour.
static ArrayAttr mergeDropped(Builder &builder,
                              ArrayRef<ReassociationIndices> groups,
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
  return getReassociationIndicesAttribute(builder, merged);
}

static Operation *createCollapse(RewriterBase &rewriter, Location loc,
                                 Value source, Value like, ArrayAttr groups) {
  ArrayRef<int64_t> dims = cast<RankedTensorType>(source.getType()).getShape();
  SmallVector<int64_t, 4> shape;
  for (auto group : groups.getAsRange<ArrayAttr>()) {
    ArrayRef<int64_t> members = dims.take_front(group.size());
    dims = dims.drop_front(group.size());
    shape.push_back(ShapedType::isDynamicShape(members)
                        ? ShapedType::kDynamic
                        : ShapedType::getNumElements(members));
  }
  return tensor::CollapseShapeOp::create(rewriter, loc, withShape(like, shape),
                                         source, groups);
}

static Operation *createExpand(RewriterBase &rewriter, const BubblePlan &plan,
                               Value source, Value like,
                               ArrayRef<IndexRange> taken,
                               const llvm::SmallBitVector &dropped) {
  Groups groups;
  SmallVector<int64_t, 4> shape;
  SmallVector<Value, 4> sizes;
  auto keep = [&](int64_t dim) {
    if (dropped[dim])
      return;
    shape.push_back(taken[dim].size.constant);
    if (taken[dim].size.value)
      sizes.push_back(taken[dim].size.value);
  };
  for (const ReassociationIndices &group : plan.groups) {
    int64_t first = shape.size();
    llvm::for_each(group, keep);
    groups.push_back(
        llvm::to_vector<2>(llvm::seq<int64_t>(first, shape.size())));
  }
  if (plan.groups.empty())
    llvm::for_each(llvm::seq<int64_t>(taken.size()), keep);
  return tensor::ExpandShapeOp::create(
      rewriter, plan.reshape->getLoc(), withShape(like, shape), source,
      getReassociationIndicesAttribute(rewriter, groups), sizes, shape);
}

/// MLIR 22 lowers an expand by dividing its source by the static dims, and so
/// crashes on a group with two dynamic dims or with a dynamic dim beside a 0.
static bool canLowerExpand(ArrayRef<ReassociationIndices> groups,
                           ArrayRef<int64_t> shape) {
  return llvm::all_of(groups, [&](const ReassociationIndices &group) {
    ArrayRef<int64_t> dims = shape.slice(group.front(), group.size());
    return llvm::count(dims, ShapedType::kDynamic) <=
           (llvm::is_contained(dims, 0) ? 0 : 1);
  });
}

static Operation *createGeneralReshape(RewriterBase &rewriter,
                                       const BubblePlan &plan, Value source,
                                       ArrayRef<IndexRange> taken,
                                       const llvm::SmallBitVector &dropped) {
  tensor::ExtractSliceOp slice = plan.slice;
  Location loc = plan.reshape->getLoc();
  IndexBuilder indices(rewriter, loc);
  // Unlike index, i64 sizes lower to LLVM without the memref-expand pass.
  SmallVector<Value> sizes;
  for (auto [dim, range] : llvm::enumerate(taken))
    if (!dropped[dim])
      sizes.push_back(arith::IndexCastOp::create(
          rewriter, loc, rewriter.getI64Type(), indices.getValue(range.size)));
  Value shape = tensor::FromElementsOp::create(rewriter, loc, sizes);
  return tensor::ReshapeOp::create(rewriter, loc, slice.getType(), source,
                                   shape);
}

static Reshaped reshapeLikeExpand(RewriterBase &rewriter,
                                  const BubblePlan &plan, Value box,
                                  ArrayRef<IndexRange> taken,
                                  const llvm::SmallBitVector &dropped) {
  tensor::ExtractSliceOp slice = plan.slice;
  auto old = cast<tensor::ExpandShapeOp>(plan.reshape);
  auto shape = llvm::map_to_vector(
      taken, [](IndexRange range) { return range.size.constant; });
  if (!canLowerExpand(plan.groups, shape) &&
      canLowerExpand(plan.groups, old.getResultType().getShape()))
    return createGeneralReshape(rewriter, plan, box, taken, dropped);

  auto isDropped = [&](ArrayRef<int64_t> group) {
    return llvm::all_of(group, [&](int64_t dim) { return dropped[dim]; });
  };
  if (llvm::none_of(plan.groups, isDropped))
    return createExpand(rewriter, plan, box, slice, taken, dropped);

  // An expand cannot drop a dim of its source, so a collapse follows.
  Reshaped result = createExpand(rewriter, plan, box, old, taken,
                                 llvm::SmallBitVector(taken.size()));
  Groups singles;
  for (int64_t dim : llvm::seq<int64_t>(taken.size()))
    singles.push_back({dim});
  result.value = createCollapse(rewriter, slice.getLoc(), result.value, slice,
                                mergeDropped(rewriter, singles, dropped))
                     ->getResult(0);
  return result;
}

static Reshaped reshapeLikeCollapse(RewriterBase &rewriter,
                                    const BubblePlan &plan, Value box,
                                    const llvm::SmallBitVector &dropped) {
  tensor::ExtractSliceOp slice = plan.slice;
  auto old = cast<tensor::CollapseShapeOp>(plan.reshape);
  return createCollapse(rewriter, old.getLoc(), box, slice,
                        dropped.none()
                            ? old.getReassociation()
                            : mergeDropped(rewriter, plan.groups, dropped));
}

Reshaped createReshape(RewriterBase &rewriter, const BubblePlan &plan,
                       Value box, ArrayRef<IndexRange> taken) {
  tensor::ExtractSliceOp slice = plan.slice;
  RankedTensorType type = slice.getType();
  llvm::SmallBitVector dropped = type.getShape().size() == taken.size()
                                     ? llvm::SmallBitVector(taken.size())
                                     : slice.getDroppedDims();
  Reshaped result =
      isa<tensor::CollapseShapeOp>(plan.reshape)
          ? reshapeLikeCollapse(rewriter, plan, box, dropped)
          : reshapeLikeExpand(rewriter, plan, box, taken, dropped);
  if (result.value.getType() != type)
    result.value =
        tensor::CastOp::create(rewriter, slice.getLoc(), type, result.value);
  return result;
}

} // namespace mlir::scalpel
