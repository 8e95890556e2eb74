//===- Scalar.h - Scalars and their types ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INTERPRETER_SCALAR_H
#define SCALPEL_LIB_EQUIVALENCE_INTERPRETER_SCALAR_H

#include "mlir/IR/Types.h"
#include "llvm/ADT/APFloat.h"

#include <optional>

namespace mlir::scalpel::equivalence {

/// Why a scalar has no value. An op gives its result the union of its operands'
/// shadows.
enum Shadow : uint8_t { Defined = 0, Uninitialized = 1, Poison = 2 };

/// An integer, sign-extended; a float, widened to a double; or a complex
/// number. It fits two registers, because the shadow takes the place of the
/// imaginary part, as a NaN that no op produces.
struct Scalar {
  static Scalar ofReal(double value) {
    return {llvm::bit_cast<uint64_t>(value)};
  }
  static Scalar undefined(uint8_t shadow) { return {0, kShadowMark | shadow}; }

  uint8_t getShadow() const {
    return imaginary >> 8 == kShadowMark >> 8 ? imaginary & 0xff : 0;
  }
  int64_t getInteger() const { return static_cast<int64_t>(bits); }
  double getReal() const { return llvm::bit_cast<double>(bits); }
  Scalar getPart(unsigned part) const {
    return getShadow() ? *this : Scalar{part ? imaginary : bits};
  }

  static constexpr uint64_t kShadowMark = 0x7ff5ca1be1d0e500;

  uint64_t bits = 0;
  uint64_t imaginary = 0;
};

/// The type of a scalar. Its methods apply to one part of a complex number.
struct Element {
  /// The scalar type of `type` or of its elements. Fails for types other than
  /// integers, indices and floats of up to 64 bits, and complex numbers.
  static std::optional<Element> get(Type type);
  static Element of(Type type) { return get(type).value_or(Element()); }

  bool isFloat() const { return semantics != nullptr; }
  unsigned getNumParts() const { return isComplex ? 2 : 1; }
  unsigned getNumBytes() const {
    return getNumParts() * llvm::PowerOf2Ceil(llvm::divideCeil(width, 8));
  }
  /// The distance from 1 to the next float.
  double getEpsilon() const;

  Scalar wrap(uint64_t integer) const {
    return {static_cast<uint64_t>(llvm::SignExtend64(integer, width))};
  }
  /// The nearest float. There is only one NaN, so that operands commute.
  Scalar round(double real) const {
    if (semantics == &llvm::APFloat::IEEEsingle() && !std::isnan(real))
      return Scalar::ofReal(static_cast<float>(real));
    return round(real, llvm::RoundingMode::NearestTiesToEven);
  }
  Scalar round(double real, llvm::RoundingMode mode) const;

  /// From and to the bits that the scalar would have in memory.
  Scalar decode(uint64_t pattern) const;
  uint64_t encode(Scalar scalar) const;

  const llvm::fltSemantics *semantics = nullptr;
  uint8_t width = 0;
  bool isComplex = false;
  bool isIndex = false;
};

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INTERPRETER_SCALAR_H
