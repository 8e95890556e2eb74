//===- Buffers.h - What a loop does to memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_HOIST_BUFFERS_H
#define SCALPEL_LIB_REWRITES_HOIST_BUFFERS_H

#include "Cell.h"
#include "scalpel/Rewrites/Hoist/Hoist.h"

namespace mlir::scalpel::hoist {

/// The uses of memory in a loop, at any depth. They are gathered on demand, so
/// a loop on tensors pays nothing.
class Buffers {
public:
  Buffers(Loop loop, IndexFacts &facts, ValueNumbering &numbers,
          HoistCache &cache)
      : loop(loop), facts(facts), numbers(numbers), cache(cache) {}

  /// Whether the loop may write to any part of the memory under `buffer`.
  bool isWritten(Value buffer);

  /// Plans the cells of `accesses`, which are in program order.
  std::vector<Cell> plan(Planning &planning, ArrayRef<Access> accesses);

private:
  /// The uses of one buffer and its subviews, which subsets tell apart.
  struct Group {
    SmallVector<Origin, 2> origins;
    SmallVector<Obstacle, 0> obstacles;
  };

  void gather();
  bool gatherWithin(Operation *op);
  bool gatherOwn(Operation *op);
  SmallVector<Origin, 2> getOrigins(Value buffer) {
    return cache.aliasing.getOrigins(buffer, findPrivate);
  }
  void add(Operation *op, Footprint footprint, bool isWrite);

  Loop loop;
  IndexFacts &facts;
  ValueNumbering &numbers;
  HoistCache &cache;
  bool findPrivate = false;
  std::optional<MemoryUses> uses;
  /// By the number of the buffer.
  llvm::SmallDenseMap<unsigned, Group> groups;
};

} // namespace mlir::scalpel::hoist

#endif // SCALPEL_LIB_REWRITES_HOIST_BUFFERS_H
