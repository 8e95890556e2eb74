//===- IndexSigns.cpp - What follows if an index is not negative ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexAlgebra.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::scalpel {

/// How many atoms one assumption may rebuild.
static constexpr unsigned kFuelPerAssumption = 32;

IndexExpr IndexAlgebra::rebuildAtom(unsigned atom, const IndexExpr &known,
                                    unsigned &fuel) {
  Kind kind = atoms[atom].kind;
  if (kind == Kind::Wrapped &&
      (atoms[atom].operands.front() - unwrap(known)).isZero())
    return known;
  bool isDivision = kind == Kind::Quotient || kind == Kind::Remainder ||
                    kind == Kind::TruncatedQuotient;
  if (fuel == 0 || !(isDivision || kind == Kind::Min || kind == Kind::Max))
    return IndexExpr::ofAtom(atom);

  --fuel;
  std::vector<IndexExpr> operands = atoms[atom].operands;
  for (IndexExpr &operand : operands)
    operand = rebuild(operand, known, fuel);
  if (!isDivision)
    return makeExtremum(kind, operands);
  if (kind == Kind::TruncatedQuotient && !isAtMost(known, operands[0]))
    return IndexExpr::ofAtom(atom);
  Division division = divide(operands[0], operands[1]);
  return kind == Kind::Remainder ? division.remainder : division.quotient;
}

IndexExpr IndexAlgebra::rebuild(const IndexExpr &value, const IndexExpr &known,
                                unsigned &fuel) {
  IndexExpr result = value.getConstantTerm();
  for (auto [atom, factor] : value.getTerms())
    result = result + rebuildAtom(atom, known, fuel) * factor;
  return result.isUnknown() ? value : result;
}

IndexExpr IndexAlgebra::assumeNonNegative(const IndexExpr &value,
                                          const IndexExpr &index) {
  unsigned fuel = kFuelPerAssumption;
  return rebuild(value, index, fuel);
}

IndexExpr IndexAlgebra::unwrapMinimum(const IndexExpr &value) {
  if (value.getTerms().size() != 1)
    return value;
  unsigned atom = value.getTerms().front().atom;
  if (atoms[atom].kind != Kind::Min ||
      !(value - IndexExpr::ofAtom(atom)).isZero())
    return value;
  std::vector<IndexExpr> choices = atoms[atom].operands;
  for (IndexExpr &choice : choices)
    if (Interval::ofSigned(64).contains(getRange(choice)) &&
        kWrapsToNegative.contains(getRange(unwrap(choice))))
      choice = unwrap(choice);
  return min(choices);
}

} // namespace mlir::scalpel
