//===- SourceSlice.h - What to take from the source -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_BUBBLE_SOURCESLICE_H
#define SCALPEL_LIB_REWRITES_BUBBLE_SOURCESLICE_H

#include "IndexBuilder.h"
#include "scalpel/Rewrites/Bubble/Bubble.h"

namespace mlir::scalpel {

/// What a slice takes from one dim.
struct IndexRange {
  Index offset = 0, size = 1, stride = 1;
};
using IndexRanges = SmallVector<IndexRange, 6>;

/// The ranges of the plan's slice, with constants where they are proven.
IndexRanges getTakenRanges(const BubblePlan &plan);

/// Computes the ranges that take the same elements from the reshape's source as
/// `taken` does from its result.
IndexRanges computeSourceRanges(IndexBuilder &indices, const BubblePlan &plan,
                                ArrayRef<IndexRange> taken);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_BUBBLE_SOURCESLICE_H
