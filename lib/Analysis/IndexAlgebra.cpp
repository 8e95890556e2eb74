//===- IndexAlgebra.cpp - Symbolic integer arithmetic ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexAlgebra.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>

namespace mlir::scalpel {

static constexpr size_t kMaxFactors = 8;
static constexpr size_t kMaxChoices = 16;

/// The term that is all of `value`.
static std::optional<IndexExpr::Term> getOnlyTerm(const IndexExpr &value) {
  if (value.getConstantTerm() != 0 || value.getTerms().size() != 1)
    return std::nullopt;
  return value.getTerms().front();
}

static SmallVector<int64_t, 8> flatten(const IndexExpr &value) {
  SmallVector<int64_t, 8> words = {
      static_cast<int64_t>(value.getTerms().size()), value.getConstantTerm()};
  for (auto [atom, factor] : value.getTerms())
    words.append({atom, factor});
  return words;
}

IndexExpr IndexAlgebra::add(Atom atom) {
  if (atom.range.low == atom.range.high &&
      Interval::ofSigned(64).contains(atom.range))
    return static_cast<int64_t>(atom.range.low);
  // Only code that never runs has an empty range.
  atom.range.high = std::max(atom.range.low, atom.range.high);
  auto isInRange = [](const Bound &bound) {
    return bound.limit.getTerms().empty();
  };
  llvm::erase_if(atom.lower, isInRange);
  llvm::erase_if(atom.upper, isInRange);
  if (atom.congruence.modulus == 0)
    return atom.congruence.remainder;
  atoms.push_back(std::move(atom));
  return IndexExpr::ofAtom(atoms.size() - 1);
}

IndexExpr IndexAlgebra::intern(Kind kind, ArrayRef<IndexExpr> operands,
                               function_ref<void(Atom &)> define,
                               ArrayRef<const void *> name) {
  SmallVector<int64_t, 32> words = {static_cast<int64_t>(kind),
                                    static_cast<int64_t>(name.size())};
  for (const void *part : name)
    words.push_back(reinterpret_cast<intptr_t>(part));
  for (const IndexExpr &operand : operands) {
    if (operand.isUnknown())
      return operand;
    words.append(flatten(operand));
  }
  StringRef key(reinterpret_cast<const char *>(words.data()),
                words.size_in_bytes());
  if (auto found = interned.find(key); found != interned.end())
    return found->second;
  Atom atom;
  atom.kind = kind;
  define(atom);
  return interned[key] = add(std::move(atom));
}

IndexExpr IndexAlgebra::makeVariable(Interval range) {
  Atom atom;
  atom.range = range;
  return add(std::move(atom));
}

IndexExpr IndexAlgebra::makeInduction(const IndexExpr &start,
                                      const IndexExpr &end,
                                      const IndexExpr &step) {
  IndexExpr longest = end - start - 1;
  Interval distances = {0, std::max<WideInt>(getRange(longest).high, 0)};
  WideInt leastStep = std::max<WideInt>(getRange(step).low, 1);
  Interval counts = {0, distances.high};
  if (counts.high != Interval::infinity)
    counts.high /= leastStep;

  // The counter is new, so its product with the step is an atom of its own.
  IndexExpr distance = multiply(step, makeVariable(counts));
  if (distance.isZero())
    return start;
  std::optional<IndexExpr::Term> term = getOnlyTerm(distance);
  if (!term || term->factor < 0) {
    Atom atom;
    atom.congruence = {std::max<int64_t>(getCongruence(step).getDivisor(), 1),
                       0};
    term = getOnlyTerm(add(std::move(atom)));
  }
  Atom &atom = atoms[term->atom];
  if (distances.high != Interval::infinity)
    distances.high /= term->factor;
  atom.range = atom.range.intersect(distances);
  if (!longest.getTerms().empty())
    atom.upper.push_back({term->factor, longest});
  return start + IndexExpr(*term);
}

IndexExpr IndexAlgebra::apply(ArrayRef<const void *> name,
                              ArrayRef<IndexExpr> operands, Interval range,
                              Congruence congruence) {
  auto define = [&](Atom &atom) {
    atom.range = range;
    atom.congruence = congruence;
  };
  return intern(Kind::Function, operands, define, name);
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

SmallVector<unsigned> IndexAlgebra::getFactors(unsigned atom) const {
  if (atoms[atom].kind != Kind::Product)
    return {atom};
  SmallVector<unsigned> factors;
  for (const IndexExpr &factor : atoms[atom].operands)
    factors.push_back(factor.getTerms().front().atom);
  return factors;
}

IndexExpr IndexAlgebra::makeProduct(MutableArrayRef<unsigned> factors) {
  if (factors.size() <= 1)
    return factors.empty() ? 1 : IndexExpr::ofAtom(factors.front());
  if (factors.size() > kMaxFactors)
    return IndexExpr::getUnknown();
  llvm::sort(factors);
  std::vector<IndexExpr> operands;
  for (unsigned factor : factors)
    operands.push_back(IndexExpr::ofAtom(factor));
  return intern(Kind::Product, operands, [&](Atom &product) {
    product.operands = operands;
    product.range = {1, 1};
    IndexExpr divisor = 1;
    for (unsigned factor : factors) {
      product.range = product.range * atoms[factor].range;
      divisor = divisor * atoms[factor].congruence.getDivisor();
    }
    product.congruence = {divisor.getConstant().value_or(1), 0};
  });
}

IndexExpr IndexAlgebra::multiply(const IndexExpr &a, const IndexExpr &b) {
  if (b.isUnknown())
    return b;
  if (b.getTerms().empty())
    return a * b.getConstantTerm();
  IndexExpr result = a * b.getConstantTerm();
  for (IndexExpr::Term right : b.getTerms()) {
    result = result + IndexExpr(right) * a.getConstantTerm();
    for (IndexExpr::Term left : a.getTerms()) {
      SmallVector<unsigned> factors = getFactors(left.atom);
      factors.append(getFactors(right.atom));
      result = result + makeProduct(factors) * left.factor * right.factor;
    }
  }
  return result;
}

IndexExpr IndexAlgebra::multiply(ArrayRef<IndexExpr> factors) {
  IndexExpr product = 1;
  for (const IndexExpr &factor : factors)
    product = multiply(product, factor);
  return product;
}

//===----------------------------------------------------------------------===//
// Choices and wrapping
//===----------------------------------------------------------------------===//

void IndexAlgebra::defineChoice(Atom &atom, ArrayRef<IndexExpr> choices) const {
  atom.operands = choices.vec();
  atom.range = getRange(choices.front());
  atom.congruence = getCongruence(choices.front());
  for (const IndexExpr &choice : choices.drop_front()) {
    auto [low, high] = getRange(choice);
    atom.range = {atom.kind == Kind::Max ? std::max(atom.range.low, low)
                                         : std::min(atom.range.low, low),
                  atom.kind == Kind::Min ? std::min(atom.range.high, high)
                                         : std::max(atom.range.high, high)};
    atom.congruence = atom.congruence.unite(getCongruence(choice));
  }
  if (atom.kind == Kind::Select)
    return;
  for (const IndexExpr &choice : choices)
    (atom.kind == Kind::Min ? atom.upper : atom.lower).push_back({1, choice});
}

IndexExpr IndexAlgebra::makeExtremum(Kind kind, ArrayRef<IndexExpr> choices) {
  if (choices.empty() || choices.size() > kMaxChoices)
    return IndexExpr::getUnknown();
  auto beats = [&](const IndexExpr &a, const IndexExpr &b) {
    return kind == Kind::Min ? isAtMost(a, b) : isAtMost(b, a);
  };
  SmallVector<IndexExpr, 2> open;
  for (const IndexExpr &choice : choices) {
    if (llvm::any_of(open, [&](auto &other) { return beats(other, choice); }))
      continue;
    llvm::erase_if(open, [&](auto &other) { return beats(choice, other); });
    open.push_back(choice);
  }
  if (open.size() == 1)
    return open.front();
  llvm::sort(open, [](auto &a, auto &b) { return flatten(a) < flatten(b); });
  return intern(kind, open, [&](Atom &atom) { defineChoice(atom, open); });
}

IndexExpr IndexAlgebra::min(ArrayRef<IndexExpr> choices) {
  return makeExtremum(Kind::Min, choices);
}

IndexExpr IndexAlgebra::max(ArrayRef<IndexExpr> choices) {
  return makeExtremum(Kind::Max, choices);
}

IndexExpr IndexAlgebra::select(const IndexExpr &condition,
                               const IndexExpr &ifTrue,
                               const IndexExpr &ifFalse) {
  if (condition.isZero())
    return ifFalse;
  if (condition.getConstant() || (ifTrue - ifFalse).isZero())
    return ifTrue;
  return intern(Kind::Select, {condition, ifTrue, ifFalse},
                [&](Atom &atom) { defineChoice(atom, {ifTrue, ifFalse}); });
}

IndexExpr IndexAlgebra::wrap(const IndexExpr &value, Interval range) {
  if (range.contains(getRange(value)))
    return value;
  WideInt period = range.high - range.low + 1;
  if (period <= INT64_MAX) {
    auto low = static_cast<int64_t>(range.low);
    return divide(value - low, static_cast<int64_t>(period)).remainder + low;
  }
  if (period != WideInt(1) << 64)
    return IndexExpr::getUnknown();
  IndexExpr plain = unwrap(value);
  if (range.contains(getRange(plain)))
    return plain;
  return intern(Kind::Wrapped, {plain, range.low < 0}, [&](Atom &atom) {
    atom.operands = {plain};
    atom.range = range;
    atom.congruence = getCongruence(plain).modulo(int64_t(1) << 62);
  });
}

IndexExpr IndexAlgebra::unwrap(const IndexExpr &value) const {
  IndexExpr result = value;
  for (IndexExpr::Term term : value.getTerms())
    if (const Atom &atom = atoms[term.atom]; atom.kind == Kind::Wrapped)
      result = result - IndexExpr(term) + atom.operands.front() * term.factor;
  return result.isUnknown() ? value : result;
}

} // namespace mlir::scalpel
