//===- TrackingRewriter.h - Keeps handles right while rewriting -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_TRACKINGREWRITER_H
#define SCALPEL_LIB_TRANSFORMOPS_TRACKINGREWRITER_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {

class Graveyard;

/// The rewriter behind every rewrite op. It stands in for the interpreter's
/// own, which scans a whole handle on each replacement, even a handle that
/// nothing will read again.
///
/// - Value handles follow `replaceAllUsesWith`, and so `replaceOp`. Call it on
///   a block argument before erasing that.
/// - Op handles follow `replaceOp(op, newOp)`. On `replaceOp(op, values)` they
///   follow the op of the same name that took over `op`'s blocks, if any.
/// - Handles lose whatever else is erased, and an op that their type rejects.
class TrackingRewriter final : public RewriterBase,
                               private RewriterBase::Listener {
public:
  /// Names a payload op wherever the rewrites take it.
  using Pin = unsigned;

  TrackingRewriter(transform::TransformOpInterface transformOp,
                   transform::TransformState &state);

  /// Starts to follow `op`, which may be null. It may also have been replaced
  /// by an earlier transform op, since `transform.foreach` copies its handle.
  Pin pin(Operation *op);

  /// The op that `pin` stands for now, or null if there is none.
  Operation *get(Pin pin) const { return pinned[pin]; }

  using RewriterBase::replaceAllUsesWith;
  void replaceAllUsesWith(Value from, Value to) override;
  void replaceOp(Operation *op, ValueRange newValues) override;
  void replaceOp(Operation *op, Operation *newOp) override;
  void eraseOp(Operation *op) override;

private:
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator previousIt) override;
  void notifyBlockErased(Block *block) override;

  void retire(Operation *op, Operation *heir);
  bool handOver(Operation *op, Operation *heir);
  bool isReadAgain(Value handle);

  transform::TransformOpInterface transformOp;
  transform::TransformState &state;
  Graveyard &graveyard;
  /// The handle that the interpreter forgets when `transformOp` returns.
  Value consumedHandle;

  SmallVector<Operation *> pinned;
  DenseMap<Operation *, SmallVector<Pin, 2>> pinsOfOp;
  DenseMap<Operation *, Operation *> heirs;
  DenseMap<Value, bool> readAgain;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_TRACKINGREWRITER_H
