//===- Buffers.cpp - What a loop does to memory ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Buffers.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

/// Whether `op` touches only the elements of the views that it is given. A
/// gather may index past them, and a callee may cast them to something larger.
static bool staysWithinOperands(Operation *op) {
  return isa<linalg::LinalgOp, memref::CopyOp, memref::AtomicRMWOp>(op);
}

void Buffers::add(Operation *op, Footprint footprint, bool isWrite) {
  unsigned number = numbers.get(footprint.root);
  Group &group = groups[number];
  if (group.origins.empty())
    group.origins = getOrigins(footprint.root);
  group.obstacles.push_back({op, std::move(footprint.subset), isWrite});
  uses->add(op, group.origins, number, isWrite);
}

/// Adds the uses of `op` itself, and returns whether it has any.
bool Buffers::gatherOwn(Operation *op) {
  if (std::optional<Access> access = Access::match(op)) {
    if (access->inner == op && access->isOnBuffer())
      add(op, getFootprint(*access, facts), access->isWrite());
    return access->isOnBuffer();
  }
  bool found = false;
  cache.aliasing.visitEffects(op, [&](Value memory, bool isWrite) {
    found = true;
    if (memory && isa<MemRefType>(memory.getType()) && staysWithinOperands(op))
      add(op, getFootprint(memory, facts), isWrite);
    else
      uses->add(op, getOrigins(memory), MemoryUses::kNoGroup, isWrite);
  });
  return found;
}

/// The same for the ops in the regions of `op`.
bool Buffers::gatherWithin(Operation *op) {
  if (op->getNumRegions() == 0 || cache.withoutMemory.contains(op))
    return false;
  bool found = false;
  for (Region &region : op->getRegions()) {
    for (Operation &inner : region.getOps()) {
      found |= gatherWithin(&inner);
      found |= gatherOwn(&inner);
    }
  }
  if (!found && Loop::classof(op))
    cache.withoutMemory.insert(op);
  return found;
}

void Buffers::gather() {
  if (uses)
    return;
  uses.emplace();
  gatherWithin(loop.getOp());
  if (!uses->hasUnknownOrigin())
    return;
  findPrivate = true;
  groups.clear();
  uses.emplace();
  gatherWithin(loop.getOp());
}

bool Buffers::isWritten(Value buffer) {
  gather();
  return uses->find(getOrigins(buffer), MemoryUses::kNoGroup,
                    /*onlyWrites=*/true);
}

std::vector<Cell> Buffers::plan(Planning &planning, ArrayRef<Access> accesses) {
  llvm::SmallMapVector<unsigned, SmallVector<Event, 2>, 2> eventsByBuffer;
  llvm::SmallDenseSet<Operation *, 8> own;
  for (const Access &access : accesses) {
    Value root = getFootprint(access, facts).root;
    if (!hasDistinctElements(cast<MemRefType>(root.getType()))) {
      if (!access.isWrite())
        planning.stayed.push_back(
            {access.inner,
             {access.inner,
              "this read stays: two elements of {0} may share an address",
              root.getType()}});
      continue;
    }
    eventsByBuffer[numbers.get(root)].push_back({access, access.getBlock()});
    own.insert(access.inner);
  }

  std::vector<Cell> cells;
  for (auto &entry : eventsByBuffer) {
    gather();
    Group &group = groups.find(entry.first)->second;
    llvm::erase_if(group.obstacles,
                   [&](const Obstacle &use) { return own.contains(use.op); });
    auto findAlias = [&](bool onlyWrites) {
      return uses->find(group.origins, entry.first, onlyWrites);
    };
    for (Cell &cell :
         planCells(planning, entry.second, group.obstacles, {}, findAlias))
      cells.push_back(std::move(cell));
  }
  return cells;
}
