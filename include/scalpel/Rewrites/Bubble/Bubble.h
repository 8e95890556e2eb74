//===- Bubble.h - Moves a slice above reshapes ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_BUBBLE_BUBBLE_H
#define SCALPEL_REWRITES_BUBBLE_BUBBLE_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "scalpel/Analysis/Boxes.h"
#include "scalpel/Analysis/IndexFacts.h"
#include "scalpel/Rewrites/Refusal.h"

#include <vector>

namespace mlir::scalpel {

/// The box of a reshape's source that holds exactly the elements of a slice.
struct BubblePlan {
  tensor::ExtractSliceOp slice;
  /// A `tensor.collapse_shape` or a `tensor.expand_shape`.
  Operation *reshape = nullptr;
  std::vector<ReassociationIndices> groups;
  /// What the slice takes from each dim.
  std::vector<Progression> taken;
  /// One for each group of a collapse.
  std::vector<Box> boxes;
  /// One for each group of an expand.
  std::vector<Line> lines;
};

struct BubbleResult {
  /// The slice above the last reshape that it could pass.
  tensor::ExtractSliceOp slice;
  /// The reshape that stands in for the one that the old slice read.
  Operation *reshape = nullptr;
};

/// The reshape that `slice` reads, or null. Casts between them move nothing.
Operation *getReshape(tensor::ExtractSliceOp slice);

/// Leaves the IR as it is. A refusal refers to `facts`.
OrRefusal<BubblePlan> planBubble(tensor::ExtractSliceOp slice,
                                 IndexFacts &facts);

/// Replaces the slice, goes on above as many further reshapes as it can, and
/// erases what it leaves unused. Keeps `facts` usable. Cannot fail.
BubbleResult applyBubble(RewriterBase &rewriter, const BubblePlan &plan,
                         IndexFacts &facts);

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_BUBBLE_BUBBLE_H
