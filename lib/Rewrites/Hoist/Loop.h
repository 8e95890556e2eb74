//===- Loop.h - One view of the three kinds of loop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_HOIST_LOOP_H
#define SCALPEL_LIB_REWRITES_HOIST_LOOP_H

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::scalpel {
class IndexFacts;

namespace hoist {

/// An `scf.for`, `affine.for` or `scf.while`.
class Loop {
public:
  static bool classof(Operation *op);
  explicit Loop(Operation *op) : op(op) {}

  Operation *getOp() const { return op; }
  bool isWhile() const { return op->getNumRegions() == 2; }

  /// The block where an iteration starts and the one where it ends. They differ
  /// in an `scf.while`, whose entry always runs.
  Block *getEntry() const { return &op->getRegions().front().front(); }
  Block *getBody() const { return &op->getRegions().back().front(); }

  /// These three correspond to each other, as do the two below them.
  MutableOperandRange getInits() const;
  Block::BlockArgListType getIterArgs() const;
  OperandRange getYielded() const;

  /// What the entry passes to the results, and to the body of an `scf.while`.
  OperandRange getForwarded() const;
  ResultRange getResults() const { return op->getResults(); }

  /// The value that `argument` starts with, if the loop only ever passes it on.
  Value getUnchangedInit(BlockArgument argument) const;

  bool isProvenToRun(IndexFacts &facts) const;

  /// Whether `buildStart` works.
  bool canPredictStart() const;

  /// Whether the body runs at all, and the results if it does not. The ops
  /// that may end up unused are appended to `unused`.
  struct Start {
    Value runs;
    SmallVector<Value> resultsIfSkipped;
  };
  Start buildStart(OpBuilder &builder,
                   SmallVectorImpl<Operation *> &unused) const;

  /// Whether `condition` is the one that `buildStart` would compute.
  bool startsOn(Value condition) const;

private:
  Operation *op;
};

/// Creates an op like `op`, with other results, and moves the regions to it.
/// The caller replaces `op`.
Operation *rebuildWithResults(RewriterBase &rewriter, Operation *op,
                              TypeRange types);

} // namespace hoist
} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_HOIST_LOOP_H
