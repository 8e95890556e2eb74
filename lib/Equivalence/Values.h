//===- Values.h - Generates and prints scalars ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_VALUES_H
#define SCALPEL_LIB_EQUIVALENCE_VALUES_H

#include "Interpreter/Array.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::scalpel::equivalence {

/// Gives the same numbers with every standard library, as its distributions do
/// not.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  uint64_t next();
  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(next() % (high - low + 1));
  }
  bool oneIn(uint64_t count) { return next() % count == 0; }
  template <typename List>
  auto pick(const List &list) {
    return list[next() % list.size()];
  }

private:
  uint64_t state;
};

/// The kinds of values, in the order in which they are tried. None has huge or
/// tiny floats, whose sums depend on their order by more than rounding.
enum Flavor : uint8_t {
  /// Both signs, and few digits, so that most sums are exact.
  Ordinary,
  /// Ordinary, mixed with limits, zeros, NaN and the payload's own constants.
  Edge,
  /// All digits.
  Dense,
  /// For roots, logarithms and divisors.
  Positive,
  /// For indices, and for exact sums in narrow floats.
  Tiny,
  /// For payloads that blow up or saturate.
  Fractions,
};
inline constexpr unsigned kNumFlavors = Fractions + 1;

class ValueGenerator {
public:
  explicit ValueGenerator(ModuleOp payload);

  void fill(MutableArrayRef<Scalar> cells, Element element, Flavor flavor,
            Random &random) const;

private:
  Scalar makeEdge(Element element, Random &random) const;

  /// Values that the payload may well treat specially.
  std::vector<int64_t> integers = {0, 1};
  std::vector<double> reals;
};

/// As MLIR would parse it, except that `isLiteral` is needed for NaN and
/// infinity to be spelt so.
std::string format(Scalar scalar, Element element, bool isLiteral = false);

/// Nested lists, as in a `dense` attribute.
std::string format(ArrayRef<Scalar> cells, ArrayRef<int64_t> sizes,
                   Element element, bool isLiteral = false);

/// As in `4x8`.
std::string formatShape(ArrayRef<int64_t> sizes);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_VALUES_H
