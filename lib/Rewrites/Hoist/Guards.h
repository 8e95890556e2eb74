//===- Guards.h - Keeps moved accesses from running in vain ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_HOIST_GUARDS_H
#define SCALPEL_LIB_REWRITES_HOIST_GUARDS_H

#include "Carrier.h"
#include "LoopPlan.h"

namespace mlir::scalpel::hoist {

/// Builds the conditions under which the accesses that leave a loop may run.
class Guards {
public:
  /// Ops that may end up unused are appended to `unused`.
  Guards(RewriterBase &rewriter, LoopPlan &plan,
         SmallVectorImpl<Operation *> &unused)
      : rewriter(rewriter), plan(plan), unused(unused) {}

  /// Puts the loop under an `scf.if`, if the plan says so.
  void guardLoop();

  bool isAlwaysOpen(const Gate &gate) const;

  /// Computes ahead of the loop whether each block of `gate` runs. If that
  /// cannot be done, `recordRuns` has the loop carry a flag for the block.
  void predict(const Gate &gate);
  void recordRuns(Carrier &carrier);
  void readRecords(const Carrier &carrier);

  /// The condition of `gate`, or null if it is always open. Any ops go to the
  /// insertion point, which has to dominate those of later calls.
  Value getCondition(const Gate &gate);

  /// Both conditions, of which either may be null.
  Value getBoth(Value a, Value b);

private:
  Value predict(Block *block);
  template <typename OpTy>
  Value combine(Value a, Value b);

  RewriterBase &rewriter;
  LoopPlan &plan;
  SmallVectorImpl<Operation *> &unused;
  /// Whether each block runs.
  DenseMap<Block *, Value> runs;
  /// For the others, the number of the result that tells.
  llvm::MapVector<Block *, unsigned> recorded;
  DenseMap<std::tuple<TypeID, Value, Value>, Value> combined;
};

/// Has `guard`, which has no results, yield the values in it that are used
/// outside. Where it is skipped they are of no account, and it yields
/// stand-ins.
void yieldEscapingValues(RewriterBase &rewriter, scf::IfOp guard);

} // namespace mlir::scalpel::hoist

#endif // SCALPEL_LIB_REWRITES_HOIST_GUARDS_H
