//===- IndexBuilder.h - Index arithmetic that folds constants -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_BUBBLE_INDEXBUILDER_H
#define SCALPEL_LIB_REWRITES_BUBBLE_INDEXBUILDER_H

#include "mlir/IR/Builders.h"

namespace mlir::scalpel {

/// Computes indices, and makes an op only where the result is no constant or
/// operand. No result may overflow, and divisors are positive.
class IndexBuilder {
public:
  IndexBuilder(OpBuilder &builder, Location loc) : builder(builder), loc(loc) {}

  OpFoldResult get(int64_t constant) { return builder.getIndexAttr(constant); }
  Value getValue(OpFoldResult index);

  OpFoldResult add(OpFoldResult a, OpFoldResult b);
  OpFoldResult multiply(OpFoldResult a, OpFoldResult b);
  OpFoldResult min(OpFoldResult a, OpFoldResult b);
  OpFoldResult atLeastOne(OpFoldResult index);

  /// `a` is not negative, or else a multiple of `b`.
  OpFoldResult divide(OpFoldResult a, OpFoldResult b);
  OpFoldResult getRemainder(OpFoldResult a, OpFoldResult b);

  /// A dim of `tensor`, read so that a reshape can still be erased and a
  /// producer still be fused: above the reshapes, and outside any loop.
  OpFoldResult getDim(Value tensor, int64_t dim);

private:
  /// Two indices as affine expressions, and the values of their dims.
  struct AffineInputs {
    AffineExpr a, b;
    SmallVector<Value, 2> operands;
  };
  AffineInputs bind(OpFoldResult a, OpFoldResult b);
  Value apply(AffineExprKind kind, OpFoldResult a, OpFoldResult b);
  OpFoldResult getDim(Value tensor, int64_t dim, unsigned depth);

  OpBuilder &builder;
  Location loc;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_BUBBLE_INDEXBUILDER_H
