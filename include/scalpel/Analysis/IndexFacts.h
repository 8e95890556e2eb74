//===- IndexFacts.h - What is provable about index values -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_INDEXFACTS_H
#define SCALPEL_ANALYSIS_INDEXFACTS_H

#include "mlir/IR/OpDefinition.h"

#include <optional>

namespace mlir::scalpel {

/// Proves facts about the index values of a payload. A fact holds wherever all
/// of its values are in scope. Answers are cached, so an object must not be
/// used after a value that it has seen is erased.
class IndexFacts {
public:
  /// The value of `a - b`, if it is the same on every run.
  std::optional<int64_t> getDifference(OpFoldResult a, OpFoldResult b);

  /// Constant bounds of `value`, both inclusive.
  std::optional<int64_t> getLowerBound(OpFoldResult value);
  std::optional<int64_t> getUpperBound(OpFoldResult value);

  /// Whether `a + slack <= b` is proven.
  bool isAtMost(OpFoldResult a, int64_t slack, OpFoldResult b);

  /// Whether `value + slack <= dim(shaped, dim)` is proven.
  bool isAtMostDim(OpFoldResult value, int64_t slack, Value shaped,
                   int64_t dim);

  /// `value % modulus`, from 0 to `modulus - 1`, if it is the same on every
  /// run.
  std::optional<int64_t> getRemainder(OpFoldResult value, int64_t modulus);
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_INDEXFACTS_H
