//===- Kernel.h - Arithmetic on scalars -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INTERPRETER_KERNEL_H
#define SCALPEL_LIB_EQUIVALENCE_INTERPRETER_KERNEL_H

#include "Scalar.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::scalpel::equivalence {

/// What an elementwise op makes of one scalar of each operand.
struct Kernel {
  /// For the result `number` of `op`. Fails unless that is known arithmetic.
  static std::optional<Kernel> get(Operation *op, unsigned number);
  /// For the op of this name without attributes.
  static std::optional<Kernel> get(StringRef name, Element from, Element to);
  static std::optional<Kernel> get(StringRef name, Element element) {
    return get(name, element, element);
  }

  /// The operands that the op lacks may be anything that is defined, or repeat
  /// another one.
  Scalar operator()(const Scalar &a, const Scalar &b = {},
                    const Scalar &c = {}) const {
    return apply(*this, a, b, c);
  }

  Scalar (*apply)(const Kernel &, const Scalar &, const Scalar &,
                  const Scalar &) = nullptr;
  /// The row of the table that `apply` works from.
  unsigned rule = 0;
  /// Of the first operand and of the result.
  Element from;
  Element to;

  /// For a comparison, the set of `Order`s on which it is true.
  uint8_t accepted = 0;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  /// Whether its rounding error may change when a sum or product is reordered.
  bool isNoisy = true;
  /// Whether it is a step of a reduction.
  bool accumulates = true;

  /// What the op's flags turn into poison.
  bool forbidsSignedWrap = false;
  bool forbidsUnsignedWrap = false;
  bool forbidsRemainder = false;
  bool forbidsNaN = false;
  bool forbidsInfinity = false;
};

bool hasFastMath(Operation *op, arith::FastMathFlags flag);

/// Each sets `apply` and `rule`, if it knows the op.
bool findIntegerRule(StringRef name, Kernel &kernel);
bool findFloatRule(StringRef name, Kernel &kernel);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INTERPRETER_KERNEL_H
