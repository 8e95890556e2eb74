//===- IndexDivision.cpp - Symbolic quotients and remainders --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexAlgebra.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <numeric>

namespace mlir::scalpel {

/// Tiling nests a minimum in a maximum, and may tile the tile.
static constexpr unsigned kMaxChoiceDepth = 3;

/// An atom with no more values than this has each of them tried.
static constexpr WideInt kMaxTriedValues = 64;

static Interval divideRange(Interval range, int64_t divisor) {
  if (range.low != -Interval::infinity)
    range.low = floorDivide(range.low, divisor);
  if (range.high != Interval::infinity)
    range.high = floorDivide(range.high, divisor);
  return range;
}

/// The range of `value` modulo `divisor`.
Interval IndexAlgebra::getRemainders(const IndexExpr &value,
                                     int64_t divisor) const {
  auto [period, least] = getCongruence(value).modulo(divisor);
  Interval possible = {least, divisor - period + least};
  if (value.getTerms().size() != 1)
    return possible;
  auto [atom, factor] = value.getTerms().front();
  Interval range = atoms[atom].range;
  if (!Interval::ofSigned(64).contains(range) ||
      range.high - range.low >= kMaxTriedValues)
    return possible;
  Interval seen = {divisor, 0};
  for (WideInt x = range.low; x <= range.high; ++x) {
    WideInt remainder =
        floorRemainder(x * factor + value.getConstantTerm(), divisor);
    seen = {std::min(seen.low, remainder), std::max(seen.high, remainder)};
  }
  return possible.intersect(seen);
}

IndexExpr IndexAlgebra::makeQuotient(const IndexExpr &dividend,
                                     int64_t divisor) {
  return intern(Kind::Quotient, {dividend, divisor}, [&](Atom &atom) {
    atom.operands = {dividend, divisor};
    atom.range = divideRange(getRange(dividend), divisor);
    auto [least, most] = getRemainders(dividend, divisor);
    atom.lower = {{divisor, dividend - static_cast<int64_t>(most)}};
    atom.upper = {{divisor, dividend - static_cast<int64_t>(least)}};
    auto [modulus, remainder] = getCongruence(dividend);
    if (modulus != 0 && modulus % divisor == 0)
      atom.congruence = {modulus / divisor, remainder / divisor};
  });
}

IndexAlgebra::Division IndexAlgebra::divideByConstant(const IndexExpr &dividend,
                                                      int64_t divisor) {
  int64_t constant = dividend.getConstantTerm();
  int64_t whole = llvm::divideFloorSigned(constant, divisor);
  int64_t left = llvm::mod(constant, divisor);
  if (dividend.getTerms().empty())
    return {whole, left};

  // Whole multiples and common factors come out first, so that `x + 6` and `x`
  // share their quotient by 6.
  int64_t common = divisor;
  for (IndexExpr::Term term : dividend.getTerms())
    common = std::gcd(common, term.factor);
  IndexExpr quotient = whole, rest = left / common;
  for (auto [atom, factor] : dividend.getTerms()) {
    quotient = quotient + IndexExpr::ofAtom(atom) * (factor / divisor);
    rest = rest + IndexExpr::ofAtom(atom) * (factor % divisor / common);
  }
  if (common != divisor)
    quotient = quotient + makeQuotient(rest, divisor / common);
  Congruence remainder = getCongruence(dividend).modulo(divisor);
  if (remainder.modulus == divisor)
    return {quotient, remainder.remainder};
  return {quotient, dividend - quotient * divisor};
}

/// One step of polynomial division: the terms of `dividend` that the newest
/// term of `divisor` divides, divided by it.
IndexExpr IndexAlgebra::divideTerms(const IndexExpr &dividend,
                                    const IndexExpr &divisor) {
  IndexExpr::Term leading = divisor.getTerms().back();
  SmallVector<unsigned> wanted = getFactors(leading.atom);
  IndexExpr quotient;
  for (auto [atom, factor] : dividend.getTerms()) {
    SmallVector<unsigned> factors = getFactors(atom), others;
    if (factor % leading.factor != 0 || !llvm::includes(factors, wanted))
      continue;
    std::set_difference(factors.begin(), factors.end(), wanted.begin(),
                        wanted.end(), std::back_inserter(others));
    quotient = quotient + makeProduct(others) * (factor / leading.factor);
  }
  return quotient;
}

/// The exact quotient, where `dividend` is a multiple of `divisor` term by
/// term, or holds a minimum or maximum of such multiples.
std::optional<IndexExpr> IndexAlgebra::divideChoices(const IndexExpr &dividend,
                                                     const IndexExpr &divisor,
                                                     unsigned depth) {
  IndexExpr quotient = divideTerms(dividend, divisor);
  IndexExpr rest = dividend - multiply(quotient, divisor);
  if (rest.isZero())
    return quotient;
  if (depth == 0 || rest.getConstantTerm() != 0 || rest.getTerms().size() != 1)
    return std::nullopt;
  auto [atom, factor] = rest.getTerms().front();
  Kind kind = atoms[atom].kind;
  if (kind != Kind::Min && kind != Kind::Max)
    return std::nullopt;
  std::vector<IndexExpr> choices = atoms[atom].operands;
  for (IndexExpr &choice : choices) {
    std::optional<IndexExpr> part = divideChoices(choice, divisor, depth - 1);
    if (!part)
      return std::nullopt;
    choice = *part;
  }
  return quotient + makeExtremum(kind, choices) * factor;
}

IndexAlgebra::Division IndexAlgebra::divide(const IndexExpr &dividend,
                                            const IndexExpr &divisor) {
  std::optional<int64_t> constant = divisor.getConstant();
  if (dividend.isUnknown() || divisor.isUnknown() || constant.value_or(1) <= 0)
    return {IndexExpr::getUnknown(), IndexExpr::getUnknown()};
  if (constant)
    return divideByConstant(dividend, *constant);
  if (auto quotient = divideChoices(dividend, divisor, kMaxChoiceDepth))
    return {*quotient, 0};

  IndexExpr quotient = divideTerms(dividend, divisor);
  IndexExpr rest = dividend - multiply(quotient, divisor);
  if (isAtMost(0, rest) && isAtMost(rest + 1, divisor))
    return {quotient, rest};
  auto defineQuotient = [&](Atom &atom) {
    atom.operands = {rest, divisor};
    auto [low, high] = getRange(rest);
    atom.range = {std::min<WideInt>(low, 0), std::max<WideInt>(high, 0)};
  };
  auto defineRemainder = [&](Atom &atom) {
    atom.operands = {rest, divisor};
    atom.range = {0, (getRange(divisor) - Interval{1, 1}).high};
    atom.upper = {{1, divisor - 1}};
    if (int64_t common = getCongruence(divisor).getDivisor())
      atom.congruence = getCongruence(rest).modulo(common);
  };
  return {quotient + intern(Kind::Quotient, {rest, divisor}, defineQuotient),
          intern(Kind::Remainder, {rest, divisor}, defineRemainder)};
}

IndexAlgebra::Division
IndexAlgebra::divideTowardsZero(const IndexExpr &dividend, int64_t divisor) {
  Division down = divide(dividend, divisor);
  if (down.remainder.isZero() || isAtMost(0, dividend))
    return down;
  IndexExpr quotient =
      intern(Kind::TruncatedQuotient, {dividend, divisor}, [&](Atom &atom) {
        atom.operands = {dividend, divisor};
        Interval range = getRange(dividend);
        Interval negated = divideRange({-range.high, -range.low}, divisor);
        atom.range = {std::min<WideInt>(-negated.high, 0),
                      std::max<WideInt>(divideRange(range, divisor).high, 0)};
        atom.lower = {{divisor, dividend - (divisor - 1)}};
        atom.upper = {{divisor, dividend + (divisor - 1)}};
      });
  return {quotient, dividend - quotient * divisor};
}

} // namespace mlir::scalpel
