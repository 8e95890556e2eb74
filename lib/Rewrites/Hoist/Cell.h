//===- Cell.h - A subset that leaves a loop -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_HOIST_CELL_H
#define SCALPEL_LIB_REWRITES_HOIST_CELL_H

#include "Invariants.h"
#include "scalpel/Analysis/Footprint.h"
#include "scalpel/Analysis/IndexFacts.h"
#include "scalpel/Analysis/ValueNumbering.h"

#include <vector>

namespace mlir::scalpel::hoist {

/// An access, in the order in which the contents change.
struct Event {
  Access access;
  /// The block in which the contents that it sees or makes came to be. A tensor
  /// may be read from further in, and after it was written again.
  Block *scope;
  /// Whether this read has to put its padding back into the carried vector.
  bool restoresPadding = false;
};

/// Something else that touches the same tensor or buffer.
struct Obstacle {
  Operation *op;
  /// None stands for every element.
  std::optional<Subset> subset;
  bool isWrite;
};

/// The condition that the loop runs one of these blocks. Empty means always.
using Gate = SmallVector<Block *, 1>;

/// The accesses to one subset, which nothing else in the loop interferes with.
/// It is read once before the loop, carried as a value, and written once after.
struct Cell {
  SmallVector<Event, 2> events;
  /// The two that go out. There is no write if the loop only reads the subset.
  Access read, write;
  /// When each of them may run.
  Gate readGate, writeGate;
  /// If the read also waits for a test of its bounds at run time: how many
  /// indices it needs in each dim, or 0 where it may overrun.
  SmallVector<int64_t, 0> testedExtents;
  /// Those of any access; see `getOverrunDims`.
  SmallVector<unsigned, 2> overrunDims;
  /// The cells within a slice.
  std::vector<Cell> parts;
};

/// A tensor that a loop carries and updates, with the cells in it.
struct CarriedTensor {
  unsigned iterArg, result;
  std::vector<Cell> cells;
};

/// A read that stays in the loop.
struct Stay {
  Operation *read;
  Refusal reason;
};

/// What the parts of planning share.
struct Planning {
  Loop loop;
  IndexFacts &facts;
  ValueNumbering &numbers;
  Invariants &invariants;
  SmallVectorImpl<Stay> &stayed;

  /// Whether one can tell ahead of the loop if it will run `block`.
  bool isPredictable(Block *block) const;
};

/// Says what may reach a subset by another way, or null.
using FindAlias = function_ref<Operation *(bool onlyWrites)>;

/// Sorts the accesses to one tensor or buffer into cells, and returns those
/// that can leave. The tensor itself is available under `gate`.
std::vector<Cell> planCells(Planning &planning, ArrayRef<Event> events,
                            ArrayRef<Obstacle> obstacles, const Gate &gate,
                            FindAlias findAlias = nullptr);

/// Sets `restoresPadding` where it is needed.
void planPadding(Cell &cell, const Planning &planning);

/// For each lane of `read`, whether it comes from the source and is no padding.
Value buildLiveLanes(OpBuilder &builder, const Access &read,
                     ArrayRef<unsigned> overrunDims);

/// Sets `testedExtents`. Fails unless a test can tell exactly whether the read
/// is in bounds.
LogicalResult planBoundsTest(Cell &cell, IndexFacts &facts);

/// Whether the read of `cell` is in bounds on `source`. Null if the plan has no
/// test.
Value buildBoundsTest(OpBuilder &builder, const Cell &cell, Value source);

std::vector<CarriedTensor> planTensors(Planning &planning);

} // namespace mlir::scalpel::hoist

#endif // SCALPEL_LIB_REWRITES_HOIST_CELL_H
