//===- Access.h - One view of every op that touches a subset --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_ACCESS_H
#define SCALPEL_ANALYSIS_ACCESS_H

#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/VectorInterfaces.h"

#include <optional>

namespace mlir::scalpel {

/// A read or a write of part of a tensor or buffer: a slice, an element or a
/// vector.
struct Access {
  /// `op` may be the access itself or the `vector.mask` around it.
  static std::optional<Access> match(Operation *op);

  /// The op that stands in the block: `inner`, or the `vector.mask` around it.
  Operation *op = nullptr;
  Operation *inner = nullptr;
  /// The tensor or buffer.
  OpOperand *source = nullptr;
  /// What is written. Null in a read.
  OpOperand *stored = nullptr;
  /// `inner` again, if it is a transfer. Looking an interface up is slow.
  VectorTransferOpInterface transfer = nullptr;

  explicit operator bool() const { return op; }
  bool isWrite() const { return stored; }
  bool isSlice() const { return isa<TensorType>(getPartType()); }
  bool isOnBuffer() const { return isa<MemRefType>(source->get().getType()); }
  Block *getBlock() const { return op->getBlock(); }

  /// The type of what is read or written.
  Type getPartType() const {
    return (stored ? stored->get() : op->getResult(0)).getType();
  }

  /// Each of these is null if the access has none.
  VectorTransferOpInterface getTransfer() const { return transfer; }
  Value getMask() const;
  Value getPadding() const;
  AffineMap getIndexMap() const;

  /// The place of the first element, or the operands of the index map. Not for
  /// slices.
  OperandRange getIndices() const;

  /// The operands that say where and how, which is all but what is written and
  /// the tensor. A buffer is among them.
  SmallVector<Value> getAddressOperands() const;
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_ACCESS_H
