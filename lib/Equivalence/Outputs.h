//===- Outputs.h - Tells differences from rounding ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_OUTPUTS_H
#define SCALPEL_LIB_EQUIVALENCE_OUTPUTS_H

#include "Interpreter/Runtime.h"

namespace mlir::scalpel::equivalence {

/// What a run leaves behind: the results, then the memref arguments, then the
/// mutable globals. All arrays are contiguous.
struct Outputs {
  SmallVector<Array> arrays;
  bool hasOverflowed = false;
};

/// The elements that two runs disagree on. Those that more than rounding
/// separates remain.
class Discrepancies {
public:
  struct Place {
    size_t output;
    size_t position;
    unsigned part;
  };

  /// The shapes must be the same. Without `tolerance`, floats may be a few
  /// units in the last place apart.
  Discrepancies(const Outputs &before, const Outputs &after,
                std::optional<double> tolerance, bool ignoresSignOfZero);

  /// Drops those that are within what `noise` did to the original, which gave
  /// `disturbed`.
  void excuse(const Outputs &disturbed, const Noise &noise);

  ArrayRef<Place> getRemaining() const { return remaining; }

  int64_t numCompared = 0;
  /// The elements that the original leaves undefined.
  int64_t numUndefined = 0;

private:
  bool isClose(const Place &place) const;

  const Outputs &before;
  const Outputs &after;
  std::optional<double> tolerance;
  bool ignoresSignOfZero;
  /// For each output, its largest finite magnitude.
  SmallVector<double> scales;
  std::vector<Place> remaining;
};

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_OUTPUTS_H
