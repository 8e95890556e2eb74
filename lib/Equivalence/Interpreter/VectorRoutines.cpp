//===- VectorRoutines.cpp - Runs the ops that move lanes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Runtime.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

static Dims getResultShape(Call &call) {
  return getArrayShape(call.getResults().front().value.getType());
}

static void run(vector::BroadcastOp op, Call &call) {
  call.setResult(
      call.take(op.getSource()).broadcast(getResultShape(call)).clone());
}

static void run(vector::ShapeCastOp op, Call &call) {
  call.setResult(call.take(op.getSource()).reshaped(getResultShape(call)));
}

static void run(vector::TransposeOp op, Call &call) {
  call.setResult(
      call.getArray(op.getVector()).transposed(op.getPermutation()).clone());
}

static void run(vector::ExtractOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  Dims position =
      call.getIndices(op.getStaticPosition(), op.getDynamicPosition());
  if (!isInside(position, source.sizes))
    return call.setPoison();
  if (!call.getResults().front().isArray)
    return call.setScalar(source.at(position));
  call.setResult(
      source.subarray(position).clone().reshaped(getResultShape(call)));
}

static void run(vector::InsertOp op, Call &call) {
  Array dest = call.take(op.getDest());
  Dims position =
      call.getIndices(op.getStaticPosition(), op.getDynamicPosition());
  if (!isInside(position, dest.sizes))
    return call.setPoison();
  Array part = dest.makeUnique().subarray(position);
  part.copyFrom(call.take(op.getValueToStore()).reshaped(part.sizes));
  call.setResult(std::move(dest));
}

static Dims getOffsets(ArrayAttr leading, size_t rank) {
  Dims offsets(rank, 0);
  for (auto [dim, offset] : llvm::enumerate(leading))
    offsets[dim] = cast<IntegerAttr>(offset).getInt();
  return offsets;
}

static void run(vector::ExtractStridedSliceOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  size_t rank = source.getRank();
  call.setResult(source
                     .slice(getOffsets(op.getOffsets(), rank),
                            getResultShape(call), Dims(rank, 1))
                     .clone());
}

static void run(vector::InsertStridedSliceOp op, Call &call) {
  Array &source = call.getArray(op.getValueToStore());
  Array dest = call.take(op.getDest());
  size_t rank = dest.getRank();
  Dims sizes(rank - source.getRank(), 1);
  sizes.append(source.sizes);
  dest.makeUnique()
      .slice(getOffsets(op.getOffsets(), rank), sizes, Dims(rank, 1))
      .copyFrom(source.reshaped(sizes));
  call.setResult(std::move(dest));
}

/// The position counts in units of `vscale` if the part is scalable too.
static Array getPart(const Array &whole, VectorType part, uint64_t position) {
  int64_t scale = part.isScalable() ? kVectorScale : 1;
  return whole.slice(multiplyAdd(static_cast<int64_t>(position), scale),
                     part.getDimSize(0) * scale, 1);
}

static void run(vector::ScalableExtractOp op, Call &call) {
  call.setResult(
      getPart(call.getArray(op.getSource()), op.getType(), op.getPos())
          .clone());
}

static void run(vector::ScalableInsertOp op, Call &call) {
  Array dest = call.takeForWriting(op.getDest());
  getPart(dest, op.getSourceVectorType(), op.getPos())
      .copyFrom(call.getArray(op.getValueToStore()));
  call.setResult(std::move(dest));
}

static void run(vector::ToElementsOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  for (unsigned number = 0; number < op->getNumResults(); ++number)
    call.setScalar(source.getData()[number], number);
}

static void run(vector::ShuffleOp op, Call &call) {
  auto getRows = [&](Value operand) {
    Array &array = call.getArray(operand);
    return array.getRank() ? array : array.reshaped(1);
  };
  Array first = getRows(op.getV1());
  Array second = getRows(op.getV2());
  Array result = call.allocateResult();
  for (auto [row, pick] : llvm::enumerate(op.getMask())) {
    Array to = result.subarray(static_cast<int64_t>(row));
    if (pick < 0)
      to.fill(Scalar::undefined(Poison));
    else
      to.copyFrom(pick < first.sizes[0]
                      ? first.subarray(pick)
                      : second.subarray(pick - first.sizes[0]));
  }
  call.setResult(std::move(result));
}

static void run(vector::InterleaveOp op, Call &call) {
  Array result = call.allocateResult();
  for (auto [lane, cell] : llvm::enumerate(result.getCells()))
    cell = call.getArray(op->getOperand(lane % 2)).getData()[lane / 2];
  call.setResult(std::move(result));
}

static void run(vector::DeinterleaveOp op, Call &call) {
  for (unsigned number : {0, 1}) {
    Array half = call.allocateResult();
    for (auto [lane, cell] : llvm::enumerate(half.getCells()))
      cell = call.getArray(op.getSource()).getData()[2 * lane + number];
    call.setResult(std::move(half), number);
  }
}

/// Lane 0 holds the lowest bits.
static void run(vector::BitCastOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  Array result = call.allocateResult();
  unsigned fromWidth = source.element.width;
  unsigned toWidth = result.element.width;
  for (auto [lane, cell] : llvm::enumerate(result.getCells())) {
    uint64_t bits = 0;
    uint8_t shadow = Defined;
    for (unsigned bit = 0; bit < toWidth; ++bit) {
      size_t position = lane * toWidth + bit;
      Scalar from = source.getData()[position / fromWidth];
      bits |= (source.element.encode(from) >> position % fromWidth & 1) << bit;
      shadow |= from.getShadow();
    }
    cell = shadow ? Scalar::undefined(shadow) : result.element.decode(bits);
  }
  call.setResult(std::move(result));
}

static void run(vector::StepOp op, Call &call) {
  Array result = call.allocateResult();
  for (auto [lane, cell] : llvm::enumerate(result.getCells()))
    cell = result.element.wrap(lane);
  call.setResult(std::move(result));
}

static void setMask(Call &call, ArrayRef<int64_t> bounds) {
  Array mask = call.allocateResult();
  forEachIndex(mask.sizes, [&](ArrayRef<int64_t> lane) {
    mask.at(lane) = mask.element.wrap(lane.empty() ? bounds[0] > 0
                                                   : isInside(lane, bounds));
  });
  call.setResult(std::move(mask));
}

static void run(vector::CreateMaskOp op, Call &call) {
  setMask(call, call.getIndices(op.getOperands()));
}

static void run(vector::ConstantMaskOp op, Call &call) {
  Dims bounds(op.getMaskDimSizes());
  for (auto [bound, isScalable] :
       llvm::zip(bounds, op.getVectorType().getScalableDims()))
    bound *= isScalable ? kVectorScale : 1;
  setMask(call, bounds);
}

static void run(vector::VectorScaleOp op, Call &call) {
  call.setIndex(kVectorScale);
}

/// What a payload prints is not one of its results.
static void run(vector::PrintOp op, Call &call) {}

Routine equivalence::getVectorRoutine(Operation *op) {
  return TypeSwitch<Operation *, Routine>(op)
      .Case<vector::BitCastOp, vector::BroadcastOp, vector::ConstantMaskOp,
            vector::CreateMaskOp, vector::DeinterleaveOp, vector::ExtractOp,
            vector::ExtractStridedSliceOp, vector::InsertOp,
            vector::InsertStridedSliceOp, vector::InterleaveOp, vector::PrintOp,
            vector::ScalableExtractOp, vector::ScalableInsertOp,
            vector::ShapeCastOp, vector::ShuffleOp, vector::StepOp,
            vector::ToElementsOp, vector::TransposeOp, vector::VectorScaleOp>(
          [](auto op) { return [op](Call &call) { run(op, call); }; })
      .Default(nullptr);
}
