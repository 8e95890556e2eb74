//===- Hoist.h - Takes invariant subsets out of loops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_HOIST_HOIST_H
#define SCALPEL_REWRITES_HOIST_HOIST_H

#include "mlir/IR/PatternMatch.h"
#include "scalpel/Analysis/Aliasing.h"
#include "scalpel/Rewrites/Refusal.h"

#include <memory>

namespace mlir::scalpel {
namespace hoist {
class LoopPlan;
} // namespace hoist

/// What one target leaves for the next, so that a nest is worked through once.
/// It is valid for as long as nothing but `applyHoist` changes the payload.
struct HoistCache {
  Aliasing aliasing;
  /// The loops that `nested` is done with, and those in which it moved
  /// something.
  DenseSet<Operation *> settled, changed;
  /// Loops in which nothing touches memory.
  DenseSet<Operation *> withoutMemory;
};

/// What leaves a loop. In a nest, only the first loop that changes is planned
/// ahead: what leaves a loop depends on what has left those inside it.
class HoistPlan {
public:
  HoistPlan(HoistPlan &&) noexcept;
  HoistPlan &operator=(HoistPlan &&) noexcept;
  ~HoistPlan();

  bool isEmpty() const { return !first && !isDone; }
  void describe(raw_ostream &os) const;

  /// Why subsets stay, as far as that is known ahead.
  ArrayRef<Refusal> getStayed() const { return stayed; }

private:
  HoistPlan(Operation *target, bool nested, HoistCache &cache);

  friend OrRefusal<HoistPlan> planHoist(Operation *, bool, HoistCache &);
  friend Operation *applyHoist(RewriterBase &, HoistPlan &,
                               function_ref<void(const Refusal &)>);

  Operation *target;
  bool nested;
  HoistCache *cache;
  /// Whether an earlier target's nest covered this one's, and changed it.
  bool isDone = false;
  std::unique_ptr<hoist::LoopPlan> first;
  /// The loops to plan after `first`, last to first.
  SmallVector<Operation *, 0> later;
  SmallVector<Refusal, 0> stayed;
};

/// Leaves the IR as it is. With `nested`, the loops in `target` go first.
OrRefusal<HoistPlan> planHoist(Operation *target, bool nested,
                               HoistCache &cache);

/// Returns the target as it is afterwards. Cannot fail. `onStayed` gets the
/// reasons that were not known ahead.
Operation *applyHoist(RewriterBase &rewriter, HoistPlan &plan,
                      function_ref<void(const Refusal &)> onStayed);

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_HOIST_HOIST_H
