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
  if (b == 1)
    return a;
  // Dividing in 128 bits is a library call.
  auto narrowA = static_cast<int64_t>(a), narrowB = static_cast<int64_t>(b);
  WideInt quotient = narrowA == a && narrowB == b ? narrowA / narrowB : a / b;
  return quotient * b > a ? quotient - 1 : quotient;
}

WideInt floorRemainder(WideInt a, WideInt b) {
  return a - floorDivide(a, b) * b;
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

Interval Interval::operator*(int64_t factor) const {
  WideInt ofLow = multiplyBounds(low, factor);
  WideInt ofHigh = multiplyBounds(high, factor);
  return widen(std::min(ofLow, ofHigh), std::max(ofLow, ofHigh));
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

void IndexExpr::mergeTerms(ArrayRef<Term> left, ArrayRef<Term> right,
                           int64_t factor) {
  auto next = [](ArrayRef<Term> rest) {
    return rest.empty() ? ~0U : rest.front().atom;
  };
  while (!left.empty() || !right.empty()) {
    unsigned atom = std::min(next(left), next(right));
    WideInt sum = next(left) == atom ? left.consume_front().factor : 0;
    if (next(right) == atom)
      sum += WideInt(right.consume_front().factor) * factor;
    if (sum == 0)
      continue;
    if (!fits(sum) || terms.size() == kMaxTerms) {
      *this = getUnknown();
      return;
    }
    terms.push_back({atom, static_cast<int64_t>(sum)});
  }
}

} // namespace mlir::scalpel
