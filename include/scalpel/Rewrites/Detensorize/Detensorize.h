//===- Detensorize.h - Turns small tensors into scalars -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_DETENSORIZE_DETENSORIZE_H
#define SCALPEL_REWRITES_DETENSORIZE_DETENSORIZE_H

#include "scalpel/Rewrites/Detensorize/Channel.h"
#include "scalpel/Rewrites/Refusal.h"
#include "llvm/ADT/SmallBitVector.h"

#include <vector>

namespace mlir {
class RewriterBase;
} // namespace mlir

namespace mlir::scalpel {

class LoopNest;

struct DetensorizeOptions {
  /// A static tensor of at most this many elements is small.
  int64_t maxElements = 1;
  /// Converts every small tensor, whatever the cost model says.
  bool aggressive = false;
};

/// The small tensors of a target that become scalars.
struct DetensorizePlan {
  /// Takes apart a tensor that does not become scalars itself.
  struct Unpacking {
    Value tensor;
    Block *block;
    SmallVector<OpOperand *, 2> readers;
  };

  /// A channel, and the positions in it that become scalars.
  struct Split {
    Channel channel;
    llvm::SmallBitVector positions;
  };

  bool isEmpty() const { return steps.empty() && unused.empty(); }

  Operation *target = nullptr;
  int64_t maxElements = 1;
  std::vector<Unpacking> unpackings;
  std::vector<Split> splits;
  /// Ops to convert, definitions first. Null stands for the next of `splits`.
  std::vector<Operation *> steps;
  /// The target's `from_elements` and `splat` ops that lose a user.
  SmallVector<Operation *> packs;
  /// The target's small constants, empties and packs that have no user.
  SmallVector<Operation *> unused;
  /// Why the other small tensors stay. An empty plan has at least one reason.
  std::vector<Refusal> stayed;
};

/// Plans for a function, an op with regions or a structured linalg op. Leaves
/// the IR as it is. `loops` may serve many targets, as long as nothing but
/// `applyDetensorize` changes the IR.
OrRefusal<DetensorizePlan> planDetensorize(Operation *target,
                                           const DetensorizeOptions &options,
                                           LoopNest &loops);

/// Returns the target or the op that took its regions, and null for a linalg
/// op. Cannot fail.
Operation *applyDetensorize(RewriterBase &rewriter, const DetensorizePlan &plan,
                            LoopNest &loops);

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_DETENSORIZE_DETENSORIZE_H
