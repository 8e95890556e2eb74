//===- Access.cpp - One view of every op that touches a subset ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/Access.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Whether the indices of a vector access count the vector's own elements.
static bool hasScalarElements(const Access &access) {
  Type element =
      cast<ShapedType>(access.source->get().getType()).getElementType();
  if (!isa<VectorType>(element))
    return true;
  return !access.getTransfer() && element == access.getPartType();
}

std::optional<Access> Access::match(Operation *op) {
  Access access{op, op};
  if (auto mask = dyn_cast<vector::MaskOp>(op))
    access.inner = mask.getMaskableOp();
  else if (isa_and_present<vector::MaskOp>(op->getParentOp()))
    access.op = op->getParentOp();
  Operation *inner = access.inner;
  if (!inner)
    return std::nullopt;

  if (isa<tensor::ExtractSliceOp, tensor::ExtractOp, vector::TransferReadOp,
          vector::LoadOp, memref::LoadOp, affine::AffineLoadOp,
          affine::AffineVectorLoadOp>(inner)) {
    access.source = &inner->getOpOperand(0);
  } else if (isa<tensor::InsertSliceOp, tensor::InsertOp,
                 vector::TransferWriteOp, vector::StoreOp, memref::StoreOp,
                 affine::AffineStoreOp, affine::AffineVectorStoreOp>(inner)) {
    access.stored = &inner->getOpOperand(0);
    access.source = &inner->getOpOperand(1);
  } else {
    return std::nullopt;
  }

  if (isa<vector::TransferReadOp, vector::TransferWriteOp>(inner))
    access.transfer = cast<VectorTransferOpInterface>(inner);
  if (auto mask = dyn_cast<vector::MaskOp>(access.op))
    if (mask.hasPassthru() || !access.getTransfer() ||
        access.getTransfer().getMask())
      return std::nullopt;
  if (!access.isSlice() && !hasScalarElements(access))
    return std::nullopt;
  return access;
}

Value Access::getMask() const {
  if (op != inner)
    return cast<vector::MaskOp>(op).getMask();
  return transfer ? getTransfer().getMask() : Value();
}

Value Access::getPadding() const {
  auto read = dyn_cast<vector::TransferReadOp>(inner);
  return read ? read.getPadding() : Value();
}

AffineMap Access::getIndexMap() const {
  return llvm::TypeSwitch<Operation *, AffineMap>(inner)
      .Case<affine::AffineLoadOp, affine::AffineStoreOp,
            affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(
          [](auto access) { return access.getMap(); })
      .Default(AffineMap());
}

OperandRange Access::getIndices() const {
  return transfer
             ? getTransfer().getIndices()
             : inner->getOperands().drop_front(source->getOperandNumber() + 1);
}

SmallVector<Value> Access::getAddressOperands() const {
  SmallVector<Value> operands(inner->getOperands().drop_front(
      source->getOperandNumber() + !isOnBuffer()));
  if (op != inner)
    operands.push_back(getMask());
  return operands;
}
