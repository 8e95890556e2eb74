//===- IndexFacts.h - What is provable about index values -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_INDEXFACTS_H
#define SCALPEL_ANALYSIS_INDEXFACTS_H

#include "mlir/IR/OpDefinition.h"
#include "scalpel/Analysis/IndexAlgebra.h"

#include <optional>

namespace mlir::scalpel {

/// Proves facts about the index values of a payload. A fact holds wherever all
/// of its values are in scope. Equal computations count as equal, shared or
/// not. Answers are cached, so call `forget` on each value that is erased.
///
/// An index is a signed 64-bit integer. Arith ops wrap unless a flag says that
/// they do not, so `%o + 4` differs from `%o` by 4 but need not be greater.
/// What MLIR leaves undefined is assumed not to happen:
///  - overflow in an affine op, or in an arith op against its flags;
///  - a step that is not positive, or an induction variable that overflows;
///  - a division by 0;
///  - a tensor or memref with more elements than an index can count.
///
/// A chain of ops of any length is read once, on a stack of bounded depth.
class IndexFacts {
public:
  /// The value of `a - b` as `arith.subi` computes it, if it is the same on
  /// every run. That is the true difference if neither is negative.
  std::optional<int64_t> getDifference(OpFoldResult a, OpFoldResult b);

  /// Constant bounds of `value`, both inclusive.
  std::optional<int64_t> getLowerBound(OpFoldResult value);
  std::optional<int64_t> getUpperBound(OpFoldResult value);

  /// Whether `a + slack <= b` is proven. This addition does not wrap.
  bool isAtMost(OpFoldResult a, int64_t slack, OpFoldResult b);

  /// Whether `value + slack <= dim(shaped, dim)` is proven.
  bool isAtMostDim(OpFoldResult value, int64_t slack, Value shaped,
                   int64_t dim);

  /// `value % modulus`, from 0 to `modulus - 1`, if it is the same on every
  /// run.
  std::optional<int64_t> getRemainder(OpFoldResult value, int64_t modulus);

  /// For any other question, ask the algebra about expressions, as in
  /// `getAlgebra().isAtMost(getExpr(offset) + getExpr(size), getDim(t, 0))`.
  IndexAlgebra &getAlgebra() { return algebra; }

  /// The signed value of an index or integer.
  IndexExpr getExpr(OpFoldResult value);

  /// The same on the runs where `value` is not negative, as the offset or size
  /// of an access in bounds is. On those, `%o + 4` has not wrapped.
  IndexExpr getExprIfNonNegative(OpFoldResult value);

  /// The results of `map` on `operands`, its dims and then its symbols.
  SmallVector<IndexExpr, 2> evaluate(AffineMap map, ValueRange operands);

  /// A dim of a tensor or memref.
  IndexExpr getDim(Value shaped, int64_t dim);

  void forget(Value value);

private:
  struct Fact {
    IndexExpr expr;
    /// The range of `algebra.unwrap(expr)`.
    Interval unwrapped;
  };
  using Shape = SmallVector<IndexExpr, 0>;

  /// Whether `value` is in `values` or `shapeOf` afterwards. If not, what is
  /// being read has to wait for `postponed`, and must not be cached.
  bool require(Value value);
  bool tryRead(Value value);

  Fact getFact(Value value);
  void cacheFact(Value value, Fact fact);
  Fact makeFact(const IndexExpr &expr);
  Fact readValue(Value value);
  Fact readWrappingOp(Operation *op);
  IndexExpr readArithOp(Operation *op);
  IndexExpr readUnsignedOp(Operation *op);
  IndexExpr readSignedDivision(Operation *op);
  IndexExpr readMask(Operation *op);
  IndexExpr readBitFill(Operation *op);
  IndexExpr readAffineOp(OpResult result);
  IndexExpr readInduction(BlockArgument argument);
  IndexExpr getUnsigned(Value value);
  IndexExpr evaluate(AffineExpr expr, unsigned numDims, ValueRange operands);

  void cacheShape(Value shaped);
  std::optional<unsigned> readMergedShape(Value merged);
  Shape readShape(Value shaped);
  unsigned addShape(Value shaped, Shape dims);
  bool isWithinShape(const IndexExpr &count, const IndexExpr &dim);

  IndexAlgebra algebra;
  DenseMap<Value, Fact> values;
  /// Values with the same position in `shapes` have the same dims.
  DenseMap<Value, unsigned> shapeOf;
  std::vector<Shape> shapes;
  /// For an atom that stands for an unknown dim, the shape that brought it in.
  DenseMap<unsigned, unsigned> shapeOfAtom;
  /// How many reads are under way, and the value that lay too deep for them.
  unsigned depth = 0;
  Value postponed;
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_INDEXFACTS_H
