//===- Scalar.cpp - Scalars and their types -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scalar.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel::equivalence;
using llvm::APFloat;

static constexpr uint64_t kQuietNaN = 0x7ff8000000000000;
static constexpr uint64_t kSign = uint64_t{1} << 63;

std::optional<Element> Element::get(Type type) {
  // Twice, for a memref of vectors.
  type = getElementTypeOrSelf(getElementTypeOrSelf(type));
  Element element;
  if (auto complex = dyn_cast<ComplexType>(type)) {
    element.isComplex = true;
    type = complex.getElementType();
  }
  if (!type.isIntOrIndexOrFloat())
    return std::nullopt;

  element.isIndex = type.isIndex();
  unsigned width = element.isIndex ? 64 : type.getIntOrFloatBitWidth();
  if (width == 0 || width > 64)
    return std::nullopt;
  if (auto real = dyn_cast<FloatType>(type))
    element.semantics = &real.getFloatSemantics();
  element.width = width;
  return element;
}

double Element::getEpsilon() const {
  return std::ldexp(
      1.0, 1 - static_cast<int>(APFloat::semanticsPrecision(*semantics)));
}

/// APFloat aborts on a value that the format has no encoding for.
static APFloat narrow(const llvm::fltSemantics &semantics, double real,
                      llvm::RoundingMode mode) {
  if (!std::isfinite(real) && !APFloat::semanticsHasNaN(semantics))
    return APFloat::getLargest(semantics, real < 0);
  APFloat number(APFloat::semanticsHasSignedRepr(semantics) ? real
                                                            : std::abs(real));
  bool losesInfo = false;
  number.convert(semantics, mode, &losesInfo);
  return number;
}

Scalar Element::round(double real, llvm::RoundingMode mode) const {
  if (width < 64 && !std::isnan(real))
    real = narrow(*semantics, real, mode).convertToDouble();
  return std::isnan(real) ? Scalar{kQuietNaN} : Scalar::ofReal(real);
}

// Widening would quieten a signalling NaN. So a NaN keeps its narrow pattern in
// the low bits of the double, and survives a round trip through `bitcast`.

Scalar Element::decode(uint64_t pattern) const {
  if (!isFloat() || width == 64)
    return wrap(pattern);
  APFloat number(*semantics, APInt(64, pattern).trunc(width));
  if (!number.isNaN())
    return Scalar::ofReal(number.convertToDouble());
  return {kQuietNaN | (number.isNegative() ? kSign : 0) |
          number.bitcastToAPInt().getZExtValue()};
}

uint64_t Element::encode(Scalar scalar) const {
  uint64_t low = scalar.bits & llvm::maskTrailingOnes<uint64_t>(width);
  if (!isFloat() || width == 64)
    return low;
  APFloat number = std::isnan(scalar.getReal()) && low
                       ? APFloat(*semantics, APInt(width, low))
                       : narrow(*semantics, scalar.getReal(),
                                llvm::RoundingMode::NearestTiesToEven);
  if (number.isNegative() != static_cast<bool>(scalar.bits & kSign) &&
      APFloat::semanticsHasSignedRepr(*semantics))
    number.changeSign();
  return number.bitcastToAPInt().getZExtValue();
}
