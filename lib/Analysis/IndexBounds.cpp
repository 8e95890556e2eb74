//===- IndexBounds.cpp - Bounds and multiples of expressions --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexAlgebra.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <numeric>

namespace mlir::scalpel {

/// How many atoms one search for a bound may eliminate.
static constexpr unsigned kFuelPerSearch = 96;

Congruence IndexAlgebra::getCongruence(const IndexExpr &value) const {
  if (value.isUnknown())
    return {};
  int64_t modulus = 0;
  for (auto [atom, factor] : value.getTerms()) {
    IndexExpr period = IndexExpr(factor) * atoms[atom].congruence.modulus;
    modulus = std::gcd(modulus, period.getConstant().value_or(factor));
  }
  if (modulus == 0)
    return {0, value.getConstantTerm()};
  if (modulus == 1)
    return {};
  WideInt remainder = value.getConstantTerm();
  for (auto [atom, factor] : value.getTerms())
    remainder = floorRemainder(remainder + WideInt(factor) *
                                               atoms[atom].congruence.remainder,
                               modulus);
  return {modulus, static_cast<int64_t>(remainder)};
}

/// The range if the atoms were unrelated.
Interval IndexAlgebra::getHull(const IndexExpr &value) const {
  if (value.isUnknown())
    return {};
  Interval hull = {value.getConstantTerm(), value.getConstantTerm()};
  for (auto [atom, factor] : value.getTerms())
    hull = hull + atoms[atom].range * factor;
  return hull;
}

/// Replaces the newest atom by each of its bounds in turn. They hold only older
/// atoms, which may then cancel: `dim - iv - min(4, dim - iv)` becomes 0.
WideInt IndexAlgebra::eliminateNewest(const IndexExpr &value, WideInt goal,
                                      unsigned &fuel) const {
  IndexExpr::Term term = value.getTerms().back();
  const Atom &atom = atoms[term.atom];
  IndexExpr rest = value - IndexExpr(term);
  const std::vector<Bound> &bounds = term.factor > 0 ? atom.lower : atom.upper;
  WideInt best = -Interval::infinity;
  for (const auto &[scale, limit] : bounds) {
    int64_t common = std::gcd(scale, term.factor), times = scale / common;
    WideInt scaledGoal = (Interval{goal, goal} * times).high;
    WideInt low = findLowerBound(rest * times + limit * (term.factor / common),
                                 scaledGoal, fuel);
    if (low != -Interval::infinity)
      best = std::max(best, -floorDivide(-low, times));
    if (best >= goal)
      return best;
  }
  if (atom.isChoice() && bounds.empty()) {
    WideInt worst = Interval::infinity - 1;
    for (const IndexExpr &choice : atom.operands)
      worst = std::min(worst,
                       findLowerBound(rest + choice * term.factor, goal, fuel));
    best = std::max(best, worst);
  }
  Interval own = getHull(IndexExpr(term));
  if (best >= goal || own.low == -Interval::infinity)
    return best;
  WideInt restGoal = (Interval{goal, goal} - own).high;
  Interval ofRest = {findLowerBound(rest, restGoal, fuel), Interval::infinity};
  return std::max(best, (ofRest + own).low);
}

/// A lower bound of `value`. The search ends once it reaches `goal`.
WideInt IndexAlgebra::findLowerBound(const IndexExpr &value, WideInt goal,
                                     unsigned &fuel) const {
  WideInt low = getHull(value).low;
  if (value.getTerms().empty())
    return low;
  // The range of a lone atom already holds what its bounds say.
  auto isRelated = [&](IndexExpr::Term term) {
    const Atom &atom = atoms[term.atom];
    return atom.isChoice() || !atom.lower.empty() || !atom.upper.empty();
  };
  if (low < goal && fuel > 0 && value.getTerms().size() > 1 &&
      llvm::any_of(value.getTerms(), isRelated))
    low = std::max(low, eliminateNewest(value, goal, --fuel));
  if (low == -Interval::infinity)
    return low;
  auto [modulus, remainder] = getCongruence(value);
  return std::min(low + floorRemainder(remainder - low, modulus),
                  Interval::infinity - 1);
}

Interval IndexAlgebra::getRange(const IndexExpr &value) const {
  if (value.getTerms().empty())
    return getHull(value);
  unsigned fuelForLow = kFuelPerSearch, fuelForHigh = kFuelPerSearch;
  return {findLowerBound(value, Interval::infinity, fuelForLow),
          -findLowerBound(value * -1, Interval::infinity, fuelForHigh)};
}

std::optional<int64_t> IndexAlgebra::getConstant(const IndexExpr &value) const {
  if (value.getTerms().empty())
    return value.getConstant();
  auto [low, high] = getRange(value);
  if (low != high || low <= INT64_MIN || low > INT64_MAX)
    return std::nullopt;
  return static_cast<int64_t>(low);
}

bool IndexAlgebra::isAtMost(const IndexExpr &a, const IndexExpr &b) const {
  if (a.getConstant() && b.getConstant())
    return a.getConstantTerm() <= b.getConstantTerm();
  unsigned fuel = kFuelPerSearch;
  return findLowerBound(b - a, 0, fuel) >= 0;
}

} // namespace mlir::scalpel
