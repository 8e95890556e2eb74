//===- Outputs.cpp - Tells differences from rounding ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Outputs.h"

using namespace mlir;
using namespace mlir::scalpel::equivalence;

static Scalar read(const Outputs &outputs, const Discrepancies::Place &place) {
  return outputs.arrays[place.output].getData()[place.position].getPart(
      place.part);
}

static double findScale(const Array &array) {
  double scale = 0;
  for (const Scalar &cell : array.getCells())
    for (unsigned part = 0; part < array.element.getNumParts(); ++part)
      if (double real = cell.getPart(part).getReal(); std::isfinite(real))
        scale = std::max(scale, std::abs(real));
  return scale;
}

Discrepancies::Discrepancies(const Outputs &before, const Outputs &after,
                             std::optional<double> tolerance,
                             bool ignoresSignOfZero)
    : before(before), after(after), tolerance(tolerance),
      ignoresSignOfZero(ignoresSignOfZero) {
  for (auto [output, array] : llvm::enumerate(before.arrays)) {
    scales.push_back(array.element.isFloat() ? findScale(array) : 0);
    for (auto [position, cell] : llvm::enumerate(array.getCells())) {
      ++(cell.getShadow() ? numUndefined : numCompared);
      for (unsigned part = 0; part < array.element.getNumParts(); ++part)
        if (!cell.getShadow() && !isClose({output, position, part}))
          remaining.push_back({output, position, part});
    }
  }
}

bool Discrepancies::isClose(const Place &place) const {
  Scalar expected = read(before, place);
  Scalar found = read(after, place);
  Element element = before.arrays[place.output].element;
  if (found.getShadow() || expected.bits == found.bits || !element.isFloat())
    return !found.getShadow() && expected.bits == found.bits;

  double a = expected.getReal();
  double b = found.getReal();
  if (std::isnan(a) && std::isnan(b))
    return true;
  // Whether a sum or product overflows depends on its order.
  if (!std::isfinite(a) || !std::isfinite(b))
    return before.hasOverflowed || after.hasOverflowed;
  if (a == b)
    return ignoresSignOfZero || tolerance > 0;
  if (tolerance)
    return std::abs(a - b) <= *tolerance * scales[place.output];
  if (element.width < 32)
    return std::abs(a - b) <= element.getEpsilon() * std::abs(a);
  // An element near zero may be what is left of terms as large as the others.
  // Those count up to the size of the inputs, lest one huge element hide all.
  double magnitude = std::max(std::abs(a), std::min(scales[place.output], 1.0));
  return std::abs(a - b) <= 64 * element.getEpsilon() * magnitude;
}

void Discrepancies::excuse(const Outputs &disturbed, const Noise &noise) {
  llvm::erase_if(remaining, [&](const Place &place) {
    Scalar expected = read(before, place);
    Scalar found = read(after, place);
    Scalar moved = read(disturbed, place);
    if (moved.bits == expected.bits && !moved.getShadow())
      return false;
    Element element = before.arrays[place.output].element;
    double shift = std::abs(moved.getReal() - expected.getReal());
    double distance = std::abs(found.getReal() - expected.getReal());
    // Moving an exact result can tip a comparison that no order of a sum would.
    // So that noise only excuses small distances.
    if (!element.isFloat() || found.getShadow() || moved.getShadow() ||
        !std::isfinite(shift) || !std::isfinite(distance))
      return !noise.movesExactResults &&
             (!element.isFloat() || !std::isfinite(shift) || moved.getShadow());
    if (noise.movesExactResults &&
        shift > std::sqrt(element.getEpsilon()) *
                    std::max(1.0, scales[place.output]))
      return false;
    // The same number is a zero of the other sign.
    return distance == 0 ? shift == 0 || !noise.movesExactResults
                         : distance <= 2 * shift;
  });
}
