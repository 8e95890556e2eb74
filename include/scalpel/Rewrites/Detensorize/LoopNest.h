//===- LoopNest.h - The loops around each block ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_DETENSORIZE_LOOPNEST_H
#define SCALPEL_REWRITES_DETENSORIZE_LOOPNEST_H

#include "mlir/IR/Block.h"
#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace mlir::scalpel {

/// Finds the loops around blocks, on demand and in linear time. A loop is an op
/// that repeats its regions, or a cycle of blocks with any number of entries.
class LoopNest {
public:
  struct Loop {
    const Loop *parent;
    /// An ancestor, chosen so that any other is a logarithmic number of steps
    /// away.
    const Loop *shortcut;
    /// The number of loops around the body, this one included.
    unsigned depth;
    /// The first block of the body.
    Block *header;
    bool isCycle = false;
    /// The nearest block outside a cycle that dominates it, if it is reachable.
    Block *dominator = nullptr;

    Location getLoc() const;
  };

  /// The innermost loop around `block`, or null.
  const Loop *getLoop(Block *block);

  bool contains(const Loop *loop, Block *block);

  static unsigned getDepth(const Loop *loop) { return loop ? loop->depth : 0; }

  /// The block in the fewest loops that runs between the definition of a value
  /// in `def` and its use in `use`. It is `def` unless another does better.
  Block *getShallowestBlock(Block *def, Block *use);

  /// Must be called before the blocks under `op` are erased or leave it.
  void forget(Operation *op);

private:
  Loop &addLoop(const Loop *parent, Block *header);
  void analyze(Operation *op);
  void findCycles(Region &region, const Loop *around);

  std::deque<Loop> loops;
  DenseMap<Block *, const Loop *> innermost;
};

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_DETENSORIZE_LOOPNEST_H
