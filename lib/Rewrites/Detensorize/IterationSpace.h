//===- IterationSpace.h - The iterations of a small linalg op -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_DETENSORIZE_ITERATIONSPACE_H
#define SCALPEL_LIB_REWRITES_DETENSORIZE_ITERATIONSPACE_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

namespace mlir::scalpel {

/// Steps `point` to the next one in a box of `sizes`, in row-major order.
/// Returns false after the last, with `point` at the origin again.
bool advance(MutableArrayRef<int64_t> point, ArrayRef<int64_t> sizes);

/// The loops of a structured op on static tensors, and the elements that each
/// iteration touches.
class IterationSpace {
public:
  explicit IterationSpace(linalg::LinalgOp op);

  ArrayRef<int64_t> getSizes() const { return sizes; }

  /// The product of the sizes; it saturates.
  uint64_t getNumIterations() const;

  /// Where the iteration `point` finds its element of the tensor `operand`, in
  /// row-major order. Nothing if that is out of bounds.
  std::optional<int64_t> getPosition(OpOperand &operand,
                                     ArrayRef<int64_t> point) const;

  /// Whether the loops visit each element of `operand`, and nothing else, for
  /// the simple reason that each dim follows a loop of its own.
  bool covers(OpOperand &operand) const;

  /// Whether the results depend on the elements of `operand`.
  bool reads(OpOperand &operand) const;

private:
  AffineMap getMap(OpOperand &operand) const;

  linalg::LinalgOp op;
  ArrayAttr maps;
  SmallVector<int64_t, 4> sizes;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_DETENSORIZE_ITERATIONSPACE_H
