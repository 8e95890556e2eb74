//===- IndexAlgebra.h - Symbolic integer arithmetic -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_INDEXALGEBRA_H
#define SCALPEL_ANALYSIS_INDEXALGEBRA_H

#include "scalpel/Analysis/IndexExpr.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace mlir::scalpel {

/// Computes with `IndexExpr`s and proves bounds and multiples. It knows nothing
/// of IR. An operation that is not linear gives an atom, and the same operation
/// on the same operands gives the same atom. Each query takes bounded time.
class IndexAlgebra {
public:
  struct Division {
    IndexExpr quotient;
    IndexExpr remainder;
  };

  /// Of these integers, those that do not fit an index wrap to negative ones.
  static constexpr Interval kWrapsToNegative = {INT64_MIN, UINT64_MAX};

  /// An unknown that is related to no other.
  IndexExpr makeVariable(Interval range);

  /// An unknown `start + k * step` below `end`, with `k >= 0` and `step > 0`.
  IndexExpr makeInduction(const IndexExpr &start, const IndexExpr &end,
                          const IndexExpr &step);

  /// The result of a function that `name` identifies and of which no more is
  /// known than `range` and `congruence`.
  IndexExpr apply(ArrayRef<const void *> name, ArrayRef<IndexExpr> operands,
                  Interval range, Congruence congruence = {});

  IndexExpr multiply(const IndexExpr &a, const IndexExpr &b);
  IndexExpr multiply(ArrayRef<IndexExpr> factors);

  /// Rounds down. The result means nothing unless `divisor` is positive.
  Division divide(const IndexExpr &dividend, const IndexExpr &divisor);

  /// Rounds towards zero. `divisor` is positive.
  Division divideTowardsZero(const IndexExpr &dividend, int64_t divisor);

  IndexExpr min(ArrayRef<IndexExpr> choices);
  IndexExpr max(ArrayRef<IndexExpr> choices);
  IndexExpr select(const IndexExpr &condition, const IndexExpr &ifTrue,
                   const IndexExpr &ifFalse);

  /// What `value` wraps to in `range`, which is that of an integer type.
  IndexExpr wrap(const IndexExpr &value, Interval range);

  /// `value` without its wrapping at 64 bits, so equal to it modulo 2^64.
  IndexExpr unwrap(const IndexExpr &value) const;

  /// `value` on the runs where `index` is from 0 to the greatest index. There
  /// its signed, unsigned and rounded-down divisions are all the same.
  IndexExpr assumeNonNegative(const IndexExpr &value, const IndexExpr &index);

  /// `value` on the runs where it is not negative. If it is a minimum, then
  /// neither are its choices, which may prove that they have not wrapped.
  IndexExpr unwrapMinimum(const IndexExpr &value);

  Interval getRange(const IndexExpr &value) const;
  Congruence getCongruence(const IndexExpr &value) const;

  /// The value, if its bounds leave only one.
  std::optional<int64_t> getConstant(const IndexExpr &value) const;

  /// Whether `a <= b` is proven.
  bool isAtMost(const IndexExpr &a, const IndexExpr &b) const;

  /// Whether `a == b` is proven.
  bool isEqual(const IndexExpr &a, const IndexExpr &b) const {
    return getConstant(a - b) == 0;
  }

private:
  enum class Kind : uint8_t {
    Variable,
    Function,
    Product,
    Quotient,
    Remainder,
    TruncatedQuotient,
    Min,
    Max,
    Select,
    Wrapped,
  };

  /// Bounds `scale * atom` in terms of older atoms.
  struct Bound {
    int64_t scale;
    IndexExpr limit;
  };

  struct Atom {
    Kind kind = Kind::Variable;
    Interval range;
    Congruence congruence;
    /// The factors of a product, the choices of a minimum, maximum or select,
    /// a dividend and its divisor, or the value that is wrapped.
    std::vector<IndexExpr> operands;
    std::vector<Bound> lower, upper;

    bool isChoice() const {
      return kind == Kind::Min || kind == Kind::Max || kind == Kind::Select;
    }
  };

  /// Adds the atom that `define` fills in, unless the arguments have one.
  IndexExpr intern(Kind kind, ArrayRef<IndexExpr> operands,
                   function_ref<void(Atom &)> define,
                   ArrayRef<const void *> name = {});
  IndexExpr add(Atom atom);

  SmallVector<unsigned> getFactors(unsigned atom) const;
  IndexExpr makeProduct(MutableArrayRef<unsigned> factors);
  IndexExpr divideTerms(const IndexExpr &dividend, const IndexExpr &divisor);
  std::optional<IndexExpr> divideChoices(const IndexExpr &dividend,
                                         const IndexExpr &divisor,
                                         unsigned depth);
  Division divideByConstant(const IndexExpr &dividend, int64_t divisor);
  IndexExpr makeQuotient(const IndexExpr &dividend, int64_t divisor);
  IndexExpr makeExtremum(Kind kind, ArrayRef<IndexExpr> choices);
  void defineChoice(Atom &atom, ArrayRef<IndexExpr> choices) const;

  IndexExpr rebuild(const IndexExpr &value, const IndexExpr &known,
                    unsigned &fuel);
  IndexExpr rebuildAtom(unsigned atom, const IndexExpr &known, unsigned &fuel);

  Interval getHull(const IndexExpr &value) const;
  Interval getRemainders(const IndexExpr &value, int64_t divisor) const;
  WideInt findLowerBound(const IndexExpr &value, WideInt goal,
                         unsigned &fuel) const;
  WideInt eliminateNewest(const IndexExpr &value, WideInt goal,
                          unsigned &fuel) const;

  std::vector<Atom> atoms;
  llvm::StringMap<IndexExpr> interned;
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_INDEXALGEBRA_H
