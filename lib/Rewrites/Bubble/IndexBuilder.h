//===- IndexBuilder.h - Index arithmetic that folds constants -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_BUBBLE_INDEXBUILDER_H
#define SCALPEL_LIB_REWRITES_BUBBLE_INDEXBUILDER_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::scalpel {

/// A constant or a value. Unlike an `OpFoldResult` it interns no attribute,
/// which would be most of the cost of rewriting a static slice.
struct Index {
  Index(int64_t constant) : constant(constant) {}
  Index(Value value) : value(value) {}

  bool is(int64_t number) const { return constant == number; }

  /// As slices and shaped types spell it.
  int64_t constant = ShapedType::kDynamic;
  Value value;
};

/// Computes indices, and makes an op only where the result is no constant or
/// operand. No result may overflow, and divisors are positive.
class IndexBuilder {
public:
  IndexBuilder(OpBuilder &builder, Location loc) : builder(builder), loc(loc) {}

  Value getValue(Index index);

  Index add(Index a, Index b);
  Index multiply(Index a, Index b);
  Index min(Index a, Index b);
  Index atLeastOne(Index index);

  /// `a` is not negative, or else a multiple of `b`.
  Index divide(Index a, Index b);
  Index getRemainder(Index a, Index b);

  /// A dim of `tensor`, read so that a reshape can still be erased and a
  /// producer still be fused: above the reshapes, and outside any loop.
  Index getDim(Value tensor, int64_t dim, unsigned depth = 0);

private:
  /// Two indices as affine expressions, and the values of their dims.
  struct AffineInputs {
    AffineExpr a, b;
    SmallVector<Value, 2> operands;
  };
  AffineInputs bind(Index a, Index b);
  Value apply(AffineExprKind kind, Index a, Index b);

  OpBuilder &builder;
  Location loc;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_BUBBLE_INDEXBUILDER_H
