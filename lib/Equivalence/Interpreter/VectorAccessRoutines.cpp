//===- VectorAccessRoutines.cpp - Runs vector loads and stores ------------===//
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

namespace {
/// Finds the cell in memory for a lane, or null for a lane that is skipped.
/// Lanes come in row-major order.
using Locator = std::function<Scalar *(const Array &memory, ArrayRef<int64_t>)>;

/// The operands that the ops have in common.
struct Access {
  Value base;
  ValueRange indices;
  Value mask;
};
} // namespace

/// A lane past the end of a dim is skipped unless `in_bounds` promises that
/// there is none. Any other lane that is outside the memory traps.
template <typename Op>
static Locator locateTransfer(Op op, Call &call) {
  /// A dim of the vector that moves through a dim of the memory.
  struct Axis {
    size_t laneDim;
    unsigned dim;
    bool mayOverrun;
  };
  SmallVector<Axis, 4> axes;
  for (auto [laneDim, expr] :
       llvm::enumerate(op.getPermutationMap().getResults()))
    if (auto moved = dyn_cast<AffineDimExpr>(expr))
      axes.push_back({laneDim, moved.getPosition(),
                      !cast<BoolAttr>(op.getInBounds()[laneDim]).getValue()});
  // The mask has the dims that are transferred, in the memory's order.
  llvm::sort(axes, [](Axis a, Axis b) { return a.dim < b.dim; });
  return [axes, &call, start = call.getIndices(op.getIndices()),
          mask = op.getMask() ? op.getMask() : getOuterMask(op)](
             const Array &memory, ArrayRef<int64_t> lane) -> Scalar * {
    Dims index = start;
    Dims maskLane;
    for (auto [laneDim, dim, mayOverrun] : axes) {
      index[dim] = multiplyAdd(lane[laneDim], 1, index[dim]);
      maskLane.push_back(lane[laneDim]);
      if (mayOverrun && index[dim] >= memory.sizes[dim])
        return nullptr;
    }
    if (!call.isEnabled(mask, maskLane))
      return nullptr;
    // In a memref of vectors, the last dims of a lane index into an element.
    llvm::append_range(index, lane.take_back(memory.getRank() - index.size()));
    return &memory.at(index);
  };
}

/// The lanes lie along the trailing dims.
static Locator locateBlock(const Access &access, Call &call) {
  return [&call, access, start = call.getIndices(access.indices)](
             const Array &memory, ArrayRef<int64_t> lane) -> Scalar * {
    if (!call.isEnabled(access.mask, lane))
      return nullptr;
    Dims index = start;
    index.resize(memory.getRank(), 0);
    for (auto [to, step] : llvm::zip(llvm::reverse(index), llvm::reverse(lane)))
      to = multiplyAdd(step, 1, to);
    if (lane.size() > index.size() &&
        llvm::any_of(lane.drop_back(index.size()),
                     [](int64_t step) { return step != 0; }))
      trap("goes out of bounds, past the memref's rank");
    return &memory.at(index);
  };
}

/// The enabled lanes lie next to each other.
static Locator locatePacked(const Access &access, Call &call) {
  return [&call, access, next = call.getIndices(access.indices)](
             const Array &memory, ArrayRef<int64_t> lane) mutable -> Scalar * {
    if (!call.isEnabled(access.mask, lane))
      return nullptr;
    Scalar *cell = &memory.at(next);
    ++next.back();
    return cell;
  };
}

/// Each lane has an offset from the start, which may run on into other rows.
static Locator locateScattered(const Access &access, Value offsets,
                               Call &call) {
  return [&call, access, offsets, start = call.getIndices(access.indices)](
             const Array &memory, ArrayRef<int64_t> lane) -> Scalar * {
    if (!call.isEnabled(access.mask, lane))
      return nullptr;
    int64_t carry =
        requireDefined(call.getArray(offsets).at(lane), "indexes with");
    Dims index = start;
    for (size_t dim = index.size(); dim-- > 0;) {
      index[dim] = multiplyAdd(carry, 1, index[dim]);
      if (dim == 0 || memory.sizes[dim] == 0)
        break;
      carry = llvm::divideFloorSigned(index[dim], memory.sizes[dim]);
      index[dim] = llvm::mod(index[dim], memory.sizes[dim]);
    }
    return &memory.at(index);
  };
}

/// Skipped lanes come from `fallback`, a scalar or a vector.
static void read(Call &call, Value base, Value fallback,
                 const Locator &locate) {
  Array result = call.allocateResult();
  if (fallback)
    result.copyFrom(call.take(fallback).broadcast(result.sizes));
  Array &memory = call.getArray(base);
  Scalar *next = result.getData();
  forEachIndex(result.sizes, [&](ArrayRef<int64_t> lane) {
    if (const Scalar *cell = locate(memory, lane))
      *next = *cell;
    ++next;
  });
  call.setResult(std::move(result));
}

static void write(Call &call, Value base, Value vector, const Locator &locate) {
  Array memory = call.take(base);
  if (!call.getResults().empty())
    memory.makeUnique();
  Array &lanes = call.getArray(vector);
  forEachIndex(lanes.sizes, [&](ArrayRef<int64_t> lane) {
    if (Scalar *cell = locate(memory, lane)) {
      memory.requireWritable();
      *cell = lanes.at(lane);
    }
  });
  if (!call.getResults().empty())
    call.setResult(std::move(memory));
}

static void run(vector::TransferReadOp op, Call &call) {
  read(call, op.getBase(), op.getPadding(), locateTransfer(op, call));
}

static void run(vector::TransferWriteOp op, Call &call) {
  write(call, op.getBase(), op.getValueToStore(), locateTransfer(op, call));
}

static void run(vector::LoadOp op, Call &call) {
  read(call, op.getBase(), /*fallback=*/{},
       locateBlock({op.getBase(), op.getIndices(), {}}, call));
}

static void run(vector::StoreOp op, Call &call) {
  write(call, op.getBase(), op.getValueToStore(),
        locateBlock({op.getBase(), op.getIndices(), {}}, call));
}

static void run(vector::MaskedLoadOp op, Call &call) {
  read(call, op.getBase(), op.getPassThru(),
       locateBlock({op.getBase(), op.getIndices(), op.getMask()}, call));
}

static void run(vector::MaskedStoreOp op, Call &call) {
  write(call, op.getBase(), op.getValueToStore(),
        locateBlock({op.getBase(), op.getIndices(), op.getMask()}, call));
}

static void run(vector::ExpandLoadOp op, Call &call) {
  read(call, op.getBase(), op.getPassThru(),
       locatePacked({op.getBase(), op.getIndices(), op.getMask()}, call));
}

static void run(vector::CompressStoreOp op, Call &call) {
  write(call, op.getBase(), op.getValueToStore(),
        locatePacked({op.getBase(), op.getIndices(), op.getMask()}, call));
}

static void run(vector::GatherOp op, Call &call) {
  Locator locate = locateScattered(
      {op.getBase(), op.getOffsets(), op.getMask()}, op.getIndices(), call);
  Value outerMask = getOuterMask(op);
  read(call, op.getBase(), op.getPassThru(),
       [&](const Array &memory, ArrayRef<int64_t> lane) -> Scalar * {
         if (call.isEnabled(outerMask, lane))
           return locate(memory, lane);
         Value passthru = cast<vector::MaskOp>(op->getParentOp()).getPassthru();
         return passthru ? &call.getArray(passthru).at(lane) : nullptr;
       });
}

static void run(vector::ScatterOp op, Call &call) {
  write(call, op.getBase(), op.getValueToStore(),
        locateScattered({op.getBase(), op.getOffsets(), op.getMask()},
                        op.getIndices(), call));
}

Routine equivalence::getVectorAccessRoutine(Operation *op) {
  return TypeSwitch<Operation *, Routine>(op)
      .Case<vector::CompressStoreOp, vector::ExpandLoadOp, vector::GatherOp,
            vector::LoadOp, vector::MaskedLoadOp, vector::MaskedStoreOp,
            vector::ScatterOp, vector::StoreOp, vector::TransferReadOp,
            vector::TransferWriteOp>(
          [](auto op) { return [op](Call &call) { run(op, call); }; })
      .Default(nullptr);
}
