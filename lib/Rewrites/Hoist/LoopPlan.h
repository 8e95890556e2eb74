//===- LoopPlan.h - All that leaves one loop ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_HOIST_LOOPPLAN_H
#define SCALPEL_LIB_REWRITES_HOIST_LOOPPLAN_H

#include "Buffers.h"
#include "Cell.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::scalpel::hoist {

/// What leaves one loop. Making it leaves the IR as it is.
class LoopPlan {
public:
  LoopPlan(Loop loop, HoistCache &cache);
  LoopPlan(const LoopPlan &) = delete;
  LoopPlan &operator=(const LoopPlan &) = delete;

  bool isEmpty() const {
    return tensors.empty() && bufferCells.empty() && invariantReads.empty();
  }

  /// Visits each cell before its parts.
  void forEachCell(function_ref<void(const Cell &)> visit) const;

  /// Whether the loop, inside its guard, is sure to run `block`.
  bool isCertain(Block *block) const {
    return llvm::is_contained(certain, block);
  }

  Loop loop;
  IndexFacts facts;
  ValueNumbering numbers;
  Buffers buffers;
  Invariants invariants;

  std::vector<CarriedTensor> tensors;
  std::vector<Cell> bufferCells;
  /// Reads of tensors from outside, and of buffers that the loop never writes.
  SmallVector<Value> invariantReads;
  /// In source order.
  SmallVector<Stay, 0> stayed;

  /// Whether that is proven. It is not asked unless a guard depends on it.
  bool loopRuns = false;
  /// Whether the loop and all that leaves it go under an `scf.if`.
  bool isGuarded = false;
  /// An `scf.if` without which the loop does nothing. Its condition joins the
  /// guard. This is how the guard of an inner loop moves outwards.
  scf::IfOp lifted;
  /// The blocks of gates for which `Planning::isPredictable` holds.
  llvm::SmallDenseSet<Block *> predictable;

private:
  void planGuard(const Planning &planning, ArrayRef<Access> reads);
  void planInvariantReads(ArrayRef<Access> reads);
  void sortStayed();

  SmallVector<Block *, 3> certain;
};

/// Returns the loop as it is afterwards. Cannot fail.
Operation *applyLoopPlan(RewriterBase &rewriter, LoopPlan &plan);

} // namespace mlir::scalpel::hoist

#endif // SCALPEL_LIB_REWRITES_HOIST_LOOPPLAN_H
