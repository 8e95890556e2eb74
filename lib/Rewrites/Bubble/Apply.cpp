//===- Apply.cpp - Swaps a slice and its reshapes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reshape.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::scalpel {

/// The verifier rejects some constant offsets that are valid at run time, as
/// that of an empty slice at the end, and any out of bounds in unreached code.
static bool isVerifiable(IndexRange range, int64_t dim) {
  auto [offset, size, stride] = range;
  if (offset.value || ShapedType::isDynamic(dim))
    return offset.value || offset.constant >= 0;
  WideInt last = offset.constant;
  if (!size.value && !stride.value)
    last += WideInt(size.constant - 1) * stride.constant;
  return 0 <= offset.constant && offset.constant < dim && INT64_MIN < last &&
         last < dim;
}

static tensor::ExtractSliceOp createSlice(RewriterBase &rewriter,
                                          IndexBuilder &indices, Location loc,
                                          Value source,
                                          ArrayRef<IndexRange> ranges) {
  SmallVector<Value, 4> offsets, sizes, strides;
  SmallVector<int64_t> staticOffsets, staticSizes, staticStrides;
  auto append = [](Index index, auto &values, auto &numbers) {
    numbers.push_back(index.constant);
    if (index.value)
      values.push_back(index.value);
  };
  auto type = cast<RankedTensorType>(source.getType());
  for (auto [range, dim] : llvm::zip_equal(ranges, type.getShape())) {
    append(isVerifiable(range, dim) ? range.offset
                                    : Index(indices.getValue(range.offset)),
           offsets, staticOffsets);
    append(range.size, sizes, staticSizes);
    append(range.stride, strides, staticStrides);
  }
  return tensor::ExtractSliceOp::create(
      rewriter, loc,
      RankedTensorType::get(staticSizes, type.getElementType(),
                            type.getEncoding()),
      source, offsets, sizes, strides, staticOffsets, staticSizes,
      staticStrides);
}

static bool isErasable(Operation *op) {
  return isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op) ||
         (op->getNumRegions() == 0 && wouldOpBeTriviallyDead(op));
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
      if (input->use_empty() && isErasable(input))
        dead.push_back(input);
  }
}

static BubbleResult passReshape(RewriterBase &rewriter, const BubblePlan &plan,
                                IndexFacts &facts) {
  tensor::ExtractSliceOp slice = plan.slice;
  rewriter.setInsertionPoint(slice);
  IndexBuilder indices(rewriter, slice.getLoc());
  IndexRanges taken = getTakenRanges(plan);
  tensor::ExtractSliceOp box = createSlice(
      rewriter, indices, slice.getLoc(), plan.reshape->getOperand(0),
      computeSourceRanges(indices, plan, taken));
  auto [reshape, result] = createReshape(rewriter, plan, box, taken);
  box->setDiscardableAttrs(slice->getRawDictionaryAttrs());
  reshape->setDiscardableAttrs(plan.reshape->getRawDictionaryAttrs());
  rewriter.replaceAllUsesWith(slice.getResult(), result);
  eraseWithInputs(rewriter, slice, facts);
  return {box, reshape};
}

BubbleResult applyBubble(RewriterBase &rewriter, const BubblePlan &plan,
                         IndexFacts &facts) {
  BubbleResult result = passReshape(rewriter, plan, facts);
  // In unreachable code a chain may be a cycle.
  SmallPtrSet<Operation *, 8> passed = {plan.reshape, result.reshape};
  while (getReshape(result.slice)) {
    OrRefusal<BubblePlan> next = planBubble(result.slice, facts);
    if (!next || !passed.insert(next->reshape).second)
      break;
    BubbleResult above = passReshape(rewriter, *next, facts);
    passed.insert(above.reshape);
    result.slice = above.slice;
  }
  return result;
}

} // namespace mlir::scalpel
