//===- LoopPlan.cpp - All that leaves one loop ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopPlan.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

LoopPlan::LoopPlan(Loop loop, HoistCache &cache)
    : loop(loop), numbers(facts), buffers(loop, facts, numbers, cache),
      invariants(loop, facts,
                 [this](Value buffer) { return buffers.isWritten(buffer); }) {
  if (invariants.getAccesses().empty())
    return;
  Planning planning{loop, facts, numbers, invariants, stayed};
  tensors = planTensors(planning);

  SmallVector<Access> reads, onBuffers;
  for (const Access &access : invariants.getAccesses()) {
    if (!access.isWrite() &&
        invariants.classify(access.op->getResults()) != Mobility::Varies)
      reads.push_back(access);
    else if (access.isOnBuffer())
      onBuffers.push_back(access);
  }
  bufferCells = buffers.plan(planning, onBuffers);
  planGuard(planning, reads);
  planInvariantReads(reads);
  sortStayed();
}

void LoopPlan::sortStayed() {
  if (stayed.size() < 2)
    return;
  DenseMap<Operation *, size_t> positions;
  for (auto [position, access] : llvm::enumerate(invariants.getAccesses()))
    positions[access.inner] = position;
  llvm::stable_sort(stayed, [&](const Stay &a, const Stay &b) {
    return positions.at(a.read) < positions.at(b.read);
  });
}

static void visitCells(ArrayRef<Cell> cells,
                       function_ref<void(const Cell &)> visit) {
  for (const Cell &cell : cells) {
    visit(cell);
    visitCells(cell.parts, visit);
  }
}

void LoopPlan::forEachCell(function_ref<void(const Cell &)> visit) const {
  for (const CarriedTensor &tensor : tensors)
    visitCells(tensor.cells, visit);
  visitCells(bufferCells, visit);
}

/// Whether an iteration of `loop` does nothing if `branch` is not taken.
static bool isIdleWithout(Loop loop, scf::IfOp branch) {
  Block *skip = branch.elseBlock();
  if (skip && !llvm::hasSingleElement(*skip))
    return false;
  for (auto [iterArg, yielded] :
       llvm::zip_equal(loop.getIterArgs(), loop.getYielded())) {
    Value next = yielded;
    if (next.getDefiningOp() == branch)
      next = skip->back().getOperand(cast<OpResult>(next).getResultNumber());
    if (next != iterArg)
      return false;
  }
  return llvm::all_of(*loop.getBody(), [&](Operation &op) {
    return &op == branch || isMemoryEffectFree(&op);
  });
}

/// A read that may not run is best guarded together with the loop: then the
/// loop needs no stand-in for the value.
void LoopPlan::planGuard(const Planning &planning, ArrayRef<Access> reads) {
  llvm::SmallSetVector<Block *, 2> ofReads, ofAll;
  forEachCell([&](const Cell &cell) {
    ofReads.insert_range(cell.readGate);
    ofAll.insert_range(cell.readGate);
    ofAll.insert_range(cell.writeGate);
  });
  for (Block *block : ofAll)
    if (planning.isPredictable(block))
      predictable.insert(block);
  for (const Access &read : reads)
    if (invariants.classify(read.op->getResults()) == Mobility::MayTrap &&
        !invariants.getAssertBefore(read) &&
        planning.isPredictable(read.getBlock()))
      ofReads.insert(read.getBlock());
  loopRuns = !(ofAll.empty() && ofReads.empty()) && loop.isProvenToRun(facts);

  const auto *taken = llvm::find_if(ofReads, [&](Block *block) {
    auto branch = dyn_cast<scf::IfOp>(block->getParentOp());
    return branch && branch->getBlock() == loop.getBody() &&
           block == branch.thenBlock();
  });
  if (taken != ofReads.end() && !loop.isWhile()) {
    auto branch = cast<scf::IfOp>((*taken)->getParentOp());
    if (isIdleWithout(loop, branch))
      lifted = branch;
  }
  isGuarded = lifted || (!loopRuns && ofReads.contains(loop.getBody()));

  if (loop.isWhile())
    certain.push_back(loop.getEntry());
  if (loopRuns || isGuarded)
    certain.push_back(loop.getBody());
  if (lifted)
    certain.push_back(lifted.thenBlock());
}

void LoopPlan::planInvariantReads(ArrayRef<Access> reads) {
  for (const Access &read : reads) {
    Value value = read.op->getResult(0);
    Operation *assertion = invariants.getAssertBefore(read);
    if (invariants.classify(value) == Mobility::Free ||
        (!assertion && isCertain(read.getBlock()))) {
      invariantReads.push_back(value);
      continue;
    }
    Operation *decider = assertion ? assertion : read.getBlock()->getParentOp();
    stayed.push_back(
        {read.inner,
         Refusal(read.inner, "this read stays: it is not proven to be in "
                             "bounds, and it may never run")
             .then({decider, "this {0} may skip it", decider->getName()})});
  }
}
