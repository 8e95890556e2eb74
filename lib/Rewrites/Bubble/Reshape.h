//===- Reshape.h - Gives a box the shape of the slice ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_BUBBLE_RESHAPE_H
#define SCALPEL_LIB_REWRITES_BUBBLE_RESHAPE_H

#include "SourceSlice.h"

namespace mlir::scalpel {

struct Reshaped {
  Reshaped(Operation *reshape)
      : reshape(reshape), value(reshape->getResult(0)) {}

  /// The op that stands in for the old reshape.
  Operation *reshape;
  /// Its result, after any cast or rank adjustment.
  Value value;
};

/// Gives `box`, a slice of the reshape's source, the type of the plan's slice.
Reshaped createReshape(RewriterBase &rewriter, const BubblePlan &plan,
                       Value box, ArrayRef<IndexRange> taken);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_BUBBLE_RESHAPE_H
