//===- Padding.cpp - Lanes that are masked off or out of bounds -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cell.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

/// Lanes that are used more often than this count as observed.
static constexpr unsigned kMaxUses = 64;

/// The values that `use` is passed on to by an `scf.for` or `scf.if` in `loop`.
/// Outside of it, the mask may be another one.
static SmallVector<Value, 2> getSuccessors(OpOperand &use, Loop loop) {
  Operation *user = use.getOwner(), *parent = user->getParentOp();
  if (auto inner = dyn_cast<scf::ForOp>(user))
    return {inner.getTiedLoopRegionIterArg(&use),
            inner.getTiedLoopResult(&use)};
  if (!isa<scf::YieldOp, vector::YieldOp>(user) || parent == loop.getOp())
    return {};
  unsigned number = use.getOperandNumber();
  if (auto inner = dyn_cast<scf::ForOp>(parent))
    return {inner.getRegionIterArg(number), inner.getResult(number)};
  if (isa<scf::IfOp, vector::MaskOp>(parent))
    return {parent->getResult(number)};
  return {};
}

/// The values whose every lane depends on that lane of `use` and on no other of
/// its lanes. None, if that is not all that becomes of it.
static SmallVector<Value, 2> getLanewiseResults(OpOperand &use, Loop loop) {
  Operation *user = use.getOwner();
  bool isLanewise = user->hasTrait<OpTrait::Elementwise>() &&
                    user->getNumResults() == 1 && cannotTrap(user);
  if (isa<vector::ContractionOp, vector::OuterProductOp>(user))
    isLanewise = use.getOperandNumber() == 2;
  else if (auto reduction = dyn_cast<vector::MultiDimReductionOp>(user))
    isLanewise = &use == &reduction.getAccMutable();
  if (isLanewise)
    return {user->getResult(0)};
  return getSuccessors(use, loop);
}

/// Whether the padding of `vector` can get anywhere but to the same lanes of
/// `writes`, which drop them.
static bool isPaddingObserved(Value vector, Loop loop,
                              const DenseSet<OpOperand *> &writes) {
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(vector);
  for (unsigned next = 0, uses = 0; next < reached.size(); ++next) {
    for (OpOperand &use : reached[next].getUses()) {
      if (writes.contains(&use))
        continue;
      SmallVector<Value, 2> results = getLanewiseResults(use, loop);
      if (results.empty() || ++uses > kMaxUses)
        return true;
      reached.insert_range(results);
    }
  }
  return false;
}

void hoist::planPadding(Cell &cell, const Planning &planning) {
  ValueNumbering &numbers = planning.numbers;
  if (!cell.read.getMask() && cell.overrunDims.empty())
    return;
  DenseSet<OpOperand *> writes;
  for (const Event &event : cell.events)
    if (event.access.isWrite())
      writes.insert(event.access.stored);
  for (Event &event : cell.events) {
    Value padding = event.access.getPadding();
    if (!padding || padding.getDefiningOp<ub::PoisonOp>())
      continue;
    bool isKept = !cell.write &&
                  numbers.get(padding) == numbers.get(cell.read.getPadding());
    event.restoresPadding =
        !isKept &&
        isPaddingObserved(event.access.op->getResult(0), planning.loop, writes);
  }
}

/// The lanes of `read` that lie before the end of its source.
static Value buildLanesInBounds(OpBuilder &builder, const Access &read,
                                ArrayRef<unsigned> overrunDims) {
  Location loc = read.op->getLoc();
  VectorTransferOpInterface transfer = read.getTransfer();
  VectorType type = transfer.getVectorType();
  Value source = read.source->get();
  SmallVector<Value> counts;
  for (auto [dim, size] : llvm::enumerate(type.getShape())) {
    if (llvm::is_contained(overrunDims, dim)) {
      unsigned along = transfer.getPermutationMap().getDimPosition(dim);
      Value end =
          read.isOnBuffer()
              ? memref::DimOp::create(builder, loc, source, along).getResult()
              : tensor::DimOp::create(builder, loc, source, along).getResult();
      counts.push_back(arith::SubIOp::create(builder, loc, end,
                                             transfer.getIndices()[along]));
      continue;
    }
    counts.push_back(arith::ConstantIndexOp::create(builder, loc, size));
    if (type.getScalableDims()[dim])
      counts.back() =
          arith::MulIOp::create(builder, loc, counts.back(),
                                vector::VectorScaleOp::create(builder, loc));
  }
  return vector::CreateMaskOp::create(builder, loc,
                                      type.clone(builder.getI1Type()), counts);
}

Value hoist::buildLiveLanes(OpBuilder &builder, const Access &read,
                            ArrayRef<unsigned> overrunDims) {
  Location loc = read.op->getLoc();
  Value mask = read.getMask();
  if (mask) {
    // The dims of a mask are in the order of the source's.
    AffineMap map = compressUnusedDims(read.getTransfer().getPermutationMap());
    auto order =
        llvm::map_to_vector(llvm::seq(map.getNumResults()), [&](unsigned dim) {
          return static_cast<int64_t>(map.getDimPosition(dim));
        });
    if (!map.isIdentity())
      mask = vector::TransposeOp::create(builder, loc, mask, order);
  }
  if (overrunDims.empty())
    return mask;
  Value inBounds = buildLanesInBounds(builder, read, overrunDims);
  return mask ? arith::AndIOp::create(builder, loc, mask, inBounds) : inBounds;
}
