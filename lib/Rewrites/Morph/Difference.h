//===- Difference.h - What keeps a target from being some op --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_DIFFERENCE_H
#define SCALPEL_LIB_REWRITES_MORPH_DIFFERENCE_H

#include "Body.h"
#include "mlir/IR/AffineMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

#include <functional>
#include <variant>

namespace mlir::scalpel {

/// How far a difference puts the target from an op. They add up, and a refusal
/// names the op with the lowest sum.
namespace distance {
/// The op computes the same, but something else forbids it.
constexpr unsigned obstacle = 1;
constexpr unsigned verifier = 2;
/// One index of one operand, or the type of one loop.
constexpr unsigned index = 3;
/// One op of the body.
constexpr unsigned edit = 4;
/// A map of a kind that the op cannot have.
constexpr unsigned map = 9;
/// The number of loops or of operands.
constexpr unsigned structure = 12;
} // namespace distance

/// A clause that completes "this would be linalg.matmul, except that ...".
struct Difference {
  /// `format` and `args` are as for a `Refusal`.
  template <typename... Args>
  Difference(unsigned distance, const char *format, const Args &...args)
      : distance(distance),
        describe([=] { return llvm::formatv(format, args...).str(); }) {}

  /// Points at an op of the target's body.
  Difference at(NodeId id) && {
    node = id;
    return std::move(*this);
  }

  unsigned distance;
  std::function<std::string()> describe;
  std::optional<NodeId> node;
};

/// Prints the results of a map alone, as in "(d0, d1 + d2)".
struct Indices {
  AffineMap map;
};
inline raw_ostream &operator<<(raw_ostream &os, Indices indices) {
  return os << '(' << llvm::interleaved(indices.map.getResults()) << ')';
}

template <typename T>
using OrDifference = std::variant<T, Difference>;

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_DIFFERENCE_H
