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

/// The offsets, sizes and strides of the plan's slice, with each proven
/// constant as an attribute.
SmallVector<Range, 4> getTakenRanges(IndexBuilder &indices,
                                     const BubblePlan &plan);

/// Computes the ranges that take the same elements from the reshape's source as
/// `taken` does from its result.
SmallVector<Range, 4> computeSourceRanges(IndexBuilder &indices,
                                          const BubblePlan &plan,
                                          ArrayRef<Range> taken);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_BUBBLE_SOURCESLICE_H
