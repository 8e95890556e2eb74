//===- IndexExpr.cpp - Sums of integer unknowns ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexExpr.h"

#include <algorithm>
#include <numeric>

namespace mlir::scalpel {

/// Keeps each step along a chain of additions cheap.
static constexpr size_t kMaxTerms = 16;

WideInt floorDivide(WideInt a, WideInt b) {
  return b == 1 ? a : (a - floorRemainder(a, b)) / b;
}

WideInt floorRemainder(WideInt a, WideInt b) {
  WideInt remainder = b == 1 ? 0 : a % b;
  return remainder < 0 ? remainder + b : remainder;
}

static bool isInfinite(WideInt bound) {
  return bound <= -Interval::infinity || bound >= Interval::infinity;
}

/// Moves bounds outwards until each is finite, or infinite on its own side.
static Interval widen(WideInt low, WideInt high) {
  return {std::clamp(low, -Interval::infinity, Interval::infinity - 1),
          std::clamp(high, -Interval::infinity + 1, Interval::infinity)};
}

static WideInt multiplyBounds(WideInt a, WideInt b) {
  if (a == 0 || b == 0)
    return 0;
  WideInt product = 0;
  if (isInfinite(a) || isInfinite(b) || __builtin_mul_overflow(a, b, &product))
    return (a < 0) == (b < 0) ? Interval::infinity : -Interval::infinity;
  return product;
}

Interval Interval::ofSigned(unsigned width) {
  WideInt half = WideInt(1) << (width - 1);
  return {-half, half - 1};
}

Interval Interval::ofUnsigned(unsigned width) {
  return {0, (WideInt(1) << width) - 1};
}

Interval Interval::intersect(const Interval &other) const {
  return {std::max(low, other.low), std::min(high, other.high)};
}

Interval Interval::operator+(const Interval &other) const {
  return widen(isInfinite(low) || isInfinite(other.low) ? -infinity
                                                        : low + other.low,
               isInfinite(high) || isInfinite(other.high) ? infinity
                                                          : high + other.high);
}

Interval Interval::operator-(const Interval &other) const {
  return *this + Interval{-other.high, -other.low};
}

Interval Interval::operator*(const Interval &other) const {
  auto [least, most] = std::minmax(
      {multiplyBounds(low, other.low), multiplyBounds(low, other.high),
       multiplyBounds(high, other.low), multiplyBounds(high, other.high)});
  return widen(least, most);
}

Congruence Congruence::modulo(int64_t divisor) const {
  int64_t common = std::gcd(modulus, divisor);
  return {common, static_cast<int64_t>(floorRemainder(remainder, common))};
}

Congruence Congruence::unite(const Congruence &other) const {
  WideInt gap = WideInt(std::max(remainder, other.remainder)) -
                std::min(remainder, other.remainder);
  if (gap > INT64_MAX)
    return {};
  int64_t common = std::gcd(other.modulus, static_cast<int64_t>(gap));
  return common == 0 ? *this : modulo(common);
}

int64_t Congruence::getDivisor() const { return std::gcd(modulus, remainder); }

IndexExpr IndexExpr::addMultiple(const IndexExpr &a, const IndexExpr &b,
                                 int64_t factor) {
  // No number is the least `int64_t`, so each can be negated.
  bool fits = !a.unknown && !b.unknown;
  auto combine = [&](int64_t ofA, int64_t ofB) {
    WideInt sum = ofA + WideInt(ofB) * factor;
    fits &= INT64_MIN < sum && sum <= INT64_MAX;
    return static_cast<int64_t>(sum);
  };
  IndexExpr result = combine(a.constant, b.constant);
  ArrayRef<Term> left = a.terms, right = b.terms;
  auto next = [](ArrayRef<Term> terms) {
    return terms.empty() ? ~0U : terms.front().atom;
  };
  while (!left.empty() || !right.empty()) {
    unsigned atom = std::min(next(left), next(right));
    int64_t sum =
        combine(next(left) == atom ? left.consume_front().factor : 0,
                next(right) == atom ? right.consume_front().factor : 0);
    if (sum != 0)
      result.terms.push_back({atom, sum});
  }
  return fits && result.terms.size() <= kMaxTerms ? result : getUnknown();
}

} // namespace mlir::scalpel
