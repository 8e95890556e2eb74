//===- Invariants.h - What can be computed ahead of a loop ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_HOIST_INVARIANTS_H
#define SCALPEL_LIB_REWRITES_HOIST_INVARIANTS_H

#include "Loop.h"
#include "mlir/IR/IRMapping.h"
#include "scalpel/Analysis/Access.h"
#include "scalpel/Rewrites/Refusal.h"
#include "llvm/ADT/SetVector.h"

#include <functional>

namespace mlir::scalpel::hoist {

/// Ordered from best to worst.
enum class Mobility : uint8_t {
  /// It can be computed ahead of the loop on every run.
  Free,
  /// The same in every iteration, but it may trap on a run that never gets to
  /// it.
  MayTrap,
  Varies
};

/// Tells which values of a loop's own blocks are invariant, and moves them out.
/// The own blocks are those of the loop and of the `scf.if`s in it.
class Invariants {
public:
  /// `isWritten` tells whether the loop may write to a buffer.
  Invariants(Loop loop, IndexFacts &facts,
             std::function<bool(Value)> isWritten);

  /// The accesses in the own blocks, in program order.
  ArrayRef<Access> getAccesses() const { return accesses; }

  bool isOwn(Block *block) const { return depths.contains(block); }
  /// The number of conditions that stand between the loop's start and `block`.
  unsigned getDepth(Block *block) const { return depths.at(block); }

  /// A `cf.assert` that may end the program before `access` first runs, or
  /// null.
  Operation *getAssertBefore(const Access &access) const {
    return afterAssert.contains(access.op) ? firstAssert : nullptr;
  }

  /// Lets a `tensor.dim` of `tensor` be taken of `twin`.
  void setSameShape(Value tensor, Value twin) { shapeTwins[tensor] = twin; }

  /// The values must be in scope in an own block.
  Mobility classify(ValueRange values);

  /// Points at what makes one of `values` vary.
  Refusal explainVariance(ValueRange values);

  /// Has the loop use the initial value of each carried value that `classify`
  /// found unchanged. Call it before moving or copying anything.
  void bypassUnchanged(RewriterBase &rewriter);

  /// Moves the computation of the classified `values` in front of the loop, as
  /// far as it is no worse than `worst`. Appends the ops that this leaves
  /// unused to `unused`.
  void moveOut(RewriterBase &rewriter, ValueRange values, Mobility worst,
               SmallVectorImpl<Operation *> &unused);

  /// Copies what `moveOut` has left of the computation of `values`.
  void cloneRest(OpBuilder &builder, ValueRange values, IRMapping &copies);

private:
  struct Verdict {
    Mobility mobility;
    /// If it varies: the first value in the computation that does.
    Value cause;
  };
  /// A dim is a size, or else the same dim of another value.
  struct Dim {
    OpFoldResult size;
    Value shaped;
  };

  void scan(Block &block, unsigned depth);
  bool isInside(Value value) const { return isOwn(value.getParentBlock()); }
  std::optional<Dim> resolveDim(Operation *op) const;
  SmallVector<Value> getDependencies(Operation *op) const;
  void walkDependencies(ValueRange values,
                        function_ref<bool(Operation *)> enter,
                        function_ref<void(Operation *)> leave) const;
  Mobility classifyAlone(Operation *op);
  Verdict getVerdict(ValueRange values);
  Verdict getVerdict(BlockArgument argument);

  Loop loop;
  IndexFacts &facts;
  std::function<bool(Value)> isWritten;
  SmallVector<Access, 4> accesses;
  Operation *firstAssert = nullptr;
  DenseSet<Operation *> afterAssert;
  llvm::SmallDenseMap<Block *, unsigned> depths;
  llvm::SmallDenseMap<Value, Value, 8> shapeTwins;
  llvm::SmallDenseMap<Operation *, Verdict, 8> verdicts;
  llvm::SmallSetVector<BlockArgument, 2> unchanged;
  /// The ops that `moveOut` has left in the loop.
  DenseSet<Operation *> leftBehind;
};

/// Whether `op`, which has no tensor or buffer operand, is defined on all
/// inputs.
bool cannotTrap(Operation *op);

} // namespace mlir::scalpel::hoist

#endif // SCALPEL_LIB_REWRITES_HOIST_INVARIANTS_H
