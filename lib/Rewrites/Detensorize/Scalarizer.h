//===- Scalarizer.h - Moves between a tensor and its elements -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_DETENSORIZE_SCALARIZER_H
#define SCALPEL_LIB_REWRITES_DETENSORIZE_SCALARIZER_H

#include "mlir/IR/PatternMatch.h"
#include "scalpel/Rewrites/Detensorize/LoopNest.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mlir::scalpel {

/// The scalars of a small tensor, in row-major order.
using Elements = SmallVector<Value, 4>;

/// What the conversions of all ops share.
///
/// Each conversion replaces its tensors by packs, `tensor.from_elements` ops
/// that later conversions look through. So the IR is valid after every step,
/// in whatever order they come. `finish` erases the packs that nothing uses any
/// more; those that are left are the crossings.
class Scalarizer {
public:
  Scalarizer(RewriterBase &rewriter, LoopNest &loops)
      : rewriter(rewriter), loops(loops) {}

  /// The elements of `tensor`: the operands of a pack, or else constants or
  /// extracts at the insertion point.
  Elements unpack(Value tensor);

  /// Creates a pack at the insertion point.
  Value pack(Location loc, Type type, ValueRange elements);

  /// Lets `finish` move a pack that was there before.
  void adopt(Operation *pack) { packs.insert(pack); }

  /// Lets `finish` erase `op` if it is dead by then.
  void release(Operation *op);

  /// Replaces `op`, and releases the producers of its operands.
  void replace(Operation *op, ValueRange values);

  /// Erases `op` if it is a pack that has lost its last user. A chain of ops
  /// then holds one pack at a time, and not all until `finish`.
  void dropIfSpent(Operation *op);

  /// Erases the released ops under `op` that are dead.
  void sweepInside(Operation *op);

  /// Erases what the conversions made dead, and moves the other packs out of
  /// every loop that they can leave.
  void finish();

  RewriterBase &rewriter;
  LoopNest &loops;

private:
  void releaseOperands(Operation *op);
  void sweep(SmallVectorImpl<Operation *> &worklist, Operation *scope);
  void hoist(Operation *pack);
  void sink(Operation *pack);

  /// `releaseOrder` may hold erased ops; `released` never does.
  SmallVector<Operation *> releaseOrder;
  llvm::SmallPtrSet<Operation *, 16> released;
  llvm::SmallPtrSet<Operation *, 16> packs;
};

/// Creates each index constant once, for straight-line code.
class IndexConstants {
public:
  IndexConstants(Scalarizer &scalarizer, Location loc)
      : scalarizer(scalarizer), loc(loc) {}

  Value get(int64_t index);

private:
  Scalarizer &scalarizer;
  Location loc;
  llvm::SmallDenseMap<int64_t, Value> constants;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_DETENSORIZE_SCALARIZER_H
