//===- IndexExpr.h - Sums of integer unknowns -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_INDEXEXPR_H
#define SCALPEL_ANALYSIS_INDEXEXPR_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>

namespace mlir::scalpel {

/// Holds any product of two 64-bit integers.
__extension__ using WideInt = __int128;

/// `a / b` rounded down, and what remains of `a`. `b` is positive.
WideInt floorDivide(WideInt a, WideInt b);
WideInt floorRemainder(WideInt a, WideInt b);

/// The integers from `low` to `high`, both inclusive. A bound that grows too
/// large is dropped, so arithmetic on intervals never overflows.
struct Interval {
  static constexpr WideInt infinity = WideInt(1) << 100;

  WideInt low = -infinity;
  WideInt high = infinity;

  static Interval ofSigned(unsigned width);
  static Interval ofUnsigned(unsigned width);

  bool contains(const Interval &other) const {
    return low <= other.low && other.high <= high;
  }
  Interval intersect(const Interval &other) const;
  Interval operator+(const Interval &other) const;
  Interval operator-(const Interval &other) const;
  Interval operator*(const Interval &other) const;
  Interval operator*(int64_t factor) const;
};

/// The integers `remainder + k * modulus`. With a modulus of 0 that is one
/// integer; otherwise the remainder is from 0 to `modulus - 1`.
struct Congruence {
  int64_t modulus = 1;
  int64_t remainder = 0;

  /// What remains known modulo `divisor`, which is positive.
  Congruence modulo(int64_t divisor) const;
  /// Holds the integers of both.
  Congruence unite(const Congruence &other) const;
  /// A number that divides each of the integers.
  int64_t getDivisor() const;
};

/// A constant plus multiples of atoms, the unknowns of an `IndexAlgebra`. The
/// arithmetic is that of the integers: it does not wrap. What does not fit this
/// form is unknown, and so is whatever is computed from that.
class IndexExpr {
public:
  struct Term {
    unsigned atom;
    int64_t factor;
  };

  IndexExpr(int64_t constant = 0) : constant(constant) {}
  explicit IndexExpr(Term term) : terms{term}, constant(0) {}
  static IndexExpr getUnknown() { return INT64_MIN; }
  static IndexExpr ofAtom(unsigned atom) { return IndexExpr(Term{atom, 1}); }

  bool isUnknown() const { return constant == INT64_MIN; }
  bool isZero() const { return getConstant() == 0; }
  std::optional<int64_t> getConstant() const {
    return isUnknown() || !terms.empty() ? std::nullopt
                                         : std::optional(constant);
  }

  int64_t getConstantTerm() const { return constant; }
  /// In the order in which the atoms were made. No factor is 0.
  ArrayRef<Term> getTerms() const { return terms; }

  friend IndexExpr operator+(const IndexExpr &a, const IndexExpr &b) {
    return addMultiple(a, b, 1);
  }
  friend IndexExpr operator-(const IndexExpr &a, const IndexExpr &b) {
    return addMultiple(a, b, -1);
  }
  friend IndexExpr operator*(const IndexExpr &a, int64_t factor) {
    return addMultiple(0, a, factor);
  }

private:
  static IndexExpr addMultiple(const IndexExpr &a, const IndexExpr &b,
                               int64_t factor) {
    WideInt sum = a.constant + WideInt(b.constant) * factor;
    if (a.isUnknown() || b.isUnknown() || !fits(sum))
      return getUnknown();
    IndexExpr result = static_cast<int64_t>(sum);
    if (!a.terms.empty() || !b.terms.empty())
      result.mergeTerms(a.terms, b.terms, factor);
    return result;
  }
  void mergeTerms(ArrayRef<Term> left, ArrayRef<Term> right, int64_t factor);

  /// No number is the least `int64_t`, so each can be negated.
  static bool fits(WideInt number) {
    return INT64_MIN < number && number <= INT64_MAX;
  }

  SmallVector<Term, 2> terms;
  int64_t constant;
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_INDEXEXPR_H
