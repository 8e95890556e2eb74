//===- ApplyLoopPlan.cpp - Moves the planned accesses out -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Carrier.h"
#include "Guards.h"
#include "LoopPlan.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

namespace {
/// The accesses of the cells stay in the loop, unused, until the very end: they
/// are the patterns for those that go before and after it.
class Hoisting {
public:
  Hoisting(RewriterBase &rewriter, LoopPlan &plan)
      : rewriter(rewriter), plan(plan), guards(rewriter, plan, unused),
        carrier(rewriter, plan.loop, plan.invariants) {}

  Operation *run();

private:
  /// What has been built for a cell.
  struct Moved {
    Access read, write;
    Value liveLanes;
    unsigned result = 0;
  };

  void moveOperandsOut();
  Access copy(const Cell &cell, const Access &access, Value source,
              IRMapping &copies);
  void readAhead(ArrayRef<Cell> cells, Value source, Value inBounds = {});
  Value restorePadding(const Access &read, Value vector, Value liveLanes);
  void promote(ArrayRef<Cell> cells);
  Value writeBack(ArrayRef<Cell> cells, Value tensor, IRMapping &copies,
                  Value given);
  Value writeBack(const Cell &cell, Value tensor, IRMapping &copies,
                  Value given);
  void retireAccesses();
  void inlineBranch(scf::IfOp branch);
  void eraseUnused(ArrayRef<scf::IfOp> branches);

  RewriterBase &rewriter;
  LoopPlan &plan;
  /// Ops to erase at the end if they have no use by then.
  SmallVector<Operation *> unused;
  Guards guards;
  Carrier carrier;
  llvm::SmallDenseMap<const Cell *, Moved> moved;

  /// The guards of reads. The last one is still open to more of them.
  SmallVector<scf::IfOp> readGuards;
  Value openCondition;
  IRMapping openCopies;
};
} // namespace

/// What may trap goes out only for an access that is sure to run. The others
/// get copies of it under their guards.
void Hoisting::moveOperandsOut() {
  Invariants &invariants = plan.invariants;
  for (bool isSure : {true, false}) {
    Mobility worst = isSure ? Mobility::MayTrap : Mobility::Free;
    plan.forEachCell([&](const Cell &cell) {
      if (guards.isAlwaysOpen(cell.readGate) == isSure)
        invariants.moveOut(rewriter, cell.read.getAddressOperands(), worst,
                           unused);
      if (cell.write && guards.isAlwaysOpen(cell.writeGate) == isSure)
        invariants.moveOut(rewriter, cell.write.getAddressOperands(), worst,
                           unused);
    });
    if (isSure)
      invariants.moveOut(rewriter, plan.invariantReads, worst, unused);
  }
}

/// Like `OpBuilder::clone`, but spares an op without regions the growth of
/// `copies`, which costs more than the op.
static Operation *clone(OpBuilder &builder, Operation *op, IRMapping &copies) {
  if (op->getNumRegions() > 0)
    return builder.clone(*op, copies);
  SmallVector<Value, 8> operands(op->getOperands());
  for (Value &operand : operands)
    operand = copies.lookupOrDefault(operand);
  return builder.insert(Operation::create(
      op->getLoc(), op->getName(), op->getResultTypes(), operands,
      op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
      /*successors=*/{}, /*numRegions=*/0));
}

/// Copies `access` to the insertion point, to stand for all those of `cell`. A
/// null `source` keeps the buffer.
Access Hoisting::copy(const Cell &cell, const Access &access, Value source,
                      IRMapping &copies) {
  plan.invariants.cloneRest(rewriter, access.getAddressOperands(), copies);
  Access result = *Access::match(clone(rewriter, access.op, copies));
  if (source)
    result.source->set(source);
  if (!cell.overrunDims.empty()) {
    SmallVector<bool> flags = result.getTransfer().getInBoundsValues();
    for (unsigned dim : cell.overrunDims)
      flags[dim] = false;
    result.inner->setAttr(result.getTransfer().getInBoundsAttrName(),
                          rewriter.getBoolArrayAttr(flags));
  }
  return result;
}

/// `source` is only a stand-in where there is an `inBounds` that is false.
void Hoisting::readAhead(ArrayRef<Cell> cells, Value source, Value inBounds) {
  Operation *loop = plan.loop.getOp();
  for (const Cell &cell : cells) {
    rewriter.setInsertionPoint(loop);
    Value tested = guards.getBoth(
        inBounds, buildBoundsTest(rewriter, cell,
                                  source ? source : cell.read.source->get()));
    Value condition =
        guards.getBoth(guards.getCondition(cell.readGate), tested);
    if (condition != std::exchange(openCondition, condition)) {
      // `clear` would keep the ops.
      openCopies = {};
      if (condition)
        readGuards.push_back(
            scf::IfOp::create(rewriter, loop->getLoc(), condition));
    }
    if (condition)
      rewriter.setInsertionPoint(readGuards.back().thenYield());

    Moved &state = moved[&cell];
    state.read = copy(cell, cell.read, source, openCopies);
    if (llvm::any_of(cell.events,
                     [](const Event &event) { return event.restoresPadding; }))
      state.liveLanes = buildLiveLanes(rewriter, state.read, cell.overrunDims);
    readAhead(cell.parts, state.read.op->getResult(0), tested);
  }
}

Value Hoisting::restorePadding(const Access &read, Value vector,
                               Value liveLanes) {
  Location loc = read.op->getLoc();
  rewriter.setInsertionPoint(read.op);
  Value padding = vector::BroadcastOp::create(rewriter, loc, vector.getType(),
                                              read.getPadding());
  return arith::SelectOp::create(rewriter, loc, liveLanes, vector, padding);
}

/// Has the reads use the carried value, and the tensors bypass the writes.
void Hoisting::promote(ArrayRef<Cell> cells) {
  for (const Cell &cell : cells) {
    promote(cell.parts);
    Moved &state = moved[&cell];
    Value first = state.read.op->getResult(0);
    std::optional<Carrier::Variable> variable;
    if (cell.write)
      variable.emplace(carrier, first);
    for (const auto &[access, scope, restoresPadding] : cell.events) {
      carrier.revisit(access.getBlock());
      if (access.isWrite()) {
        variable->set(scope, access.stored->get());
        // Handles stay with the write, to follow it out of the loop.
        for (Value updated : access.op->getResults())
          updated.replaceAllUsesWith(access.source->get());
        continue;
      }
      Value value = variable ? variable->get(scope) : first;
      if (restoresPadding)
        value = restorePadding(access, value, state.liveLanes);
      rewriter.replaceAllUsesWith(access.op->getResult(0), value);
    }
    if (variable)
      state.result = variable->finish();
  }
}

/// Returns the updated tensor. For buffers, that and `tensor` are null. The
/// insertion point is under the condition `given`, if there is one.
Value Hoisting::writeBack(const Cell &cell, Value tensor, IRMapping &copies,
                          Value given) {
  Value value = carrier.getResult(moved[&cell].result);
  // Writing into the slice from before the loop would bufferize into a copy.
  if (cell.read.isSlice() && value == moved[&cell].read.op->getResult(0))
    value = copy(cell, cell.read, tensor, copies).op->getResult(0);
  value = writeBack(cell.parts, value, copies, given);
  Access write = moved[&cell].write = copy(cell, cell.write, tensor, copies);
  write.stored->set(value);
  return tensor ? write.op->getResult(0) : Value();
}

Value Hoisting::writeBack(ArrayRef<Cell> cells, Value tensor, IRMapping &copies,
                          Value given) {
  Location loc = plan.loop.getOp()->getLoc();
  auto written = llvm::make_filter_range(
      cells, [](const Cell &cell) { return cell.write.op; });
  for (auto cell = written.begin(); cell != written.end();) {
    Value condition = guards.getCondition(cell->writeGate);
    if (!condition || condition == given) {
      tensor = writeBack(*cell++, tensor, copies, given);
      continue;
    }
    auto pass = [&](Value value) {
      scf::YieldOp::create(rewriter, loc,
                           value ? ValueRange(value) : ValueRange());
    };
    auto guard = scf::IfOp::create(
        rewriter, loc, tensor ? TypeRange(tensor.getType()) : TypeRange(),
        condition);
    if (tensor) {
      rewriter.createBlock(&guard.getElseRegion());
      pass(tensor);
    }
    rewriter.createBlock(&guard.getThenRegion());
    IRMapping guardedCopies;
    for (; cell != written.end() &&
           guards.getCondition(cell->writeGate) == condition;
         ++cell)
      tensor = writeBack(*cell, tensor, guardedCopies, condition);
    pass(tensor);
    rewriter.setInsertionPointAfter(guard);
    tensor = tensor ? guard.getResult(0) : Value();
  }
  return tensor;
}

void Hoisting::retireAccesses() {
  plan.forEachCell([&](const Cell &cell) {
    for (const Event &event : cell.events)
      for (Value operand : event.access.getAddressOperands())
        if (Operation *op = operand.getDefiningOp();
            op && op->getNumRegions() == 0)
          unused.push_back(op);
  });
  plan.forEachCell([&](const Cell &cell) {
    const Moved &state = moved[&cell];
    for (const Event &event : cell.events) {
      const Access &access = event.access;
      if (access.op != cell.read.op && access.op != cell.write.op) {
        rewriter.eraseOp(access.op);
        continue;
      }
      const Access &heir = access.isWrite() ? state.write : state.read;
      if (access.inner != access.op)
        rewriter.replaceOp(access.inner, heir.inner);
      rewriter.replaceOp(access.op, heir.op);
    }
  });
}

void Hoisting::inlineBranch(scf::IfOp branch) {
  Operation *yield = branch.thenYield();
  SmallVector<Value> results(yield->getOperands());
  rewriter.eraseOp(yield);
  rewriter.inlineBlockBefore(branch.thenBlock(), branch);
  rewriter.replaceOp(branch, results);
}

/// Creates no op, so that no erased op's address comes up again.
void Hoisting::eraseUnused(ArrayRef<scf::IfOp> branches) {
  DenseSet<Operation *> erased;
  auto erase = [&](Operation *op) {
    op->walk([&](Operation *nested) {
      erased.insert(nested);
      for (Value operand : nested->getOperands())
        if (Operation *source = operand.getDefiningOp())
          unused.push_back(source);
    });
    rewriter.eraseOp(op);
  };
  auto drain = [&] {
    while (!unused.empty()) {
      Operation *op = unused.pop_back_val();
      if (!erased.contains(op) && op->getNumRegions() == 0 &&
          isOpTriviallyDead(op))
        erase(op);
    }
  };
  drain();
  for (scf::IfOp branch : branches) {
    auto isIdle = [](Region &region) {
      return region.empty() || llvm::hasSingleElement(region.front());
    };
    if (branch.getNumResults() == 0 &&
        llvm::all_of(branch->getRegions(), isIdle))
      erase(branch);
    drain();
  }
}

Operation *Hoisting::run() {
  Operation *loop = plan.loop.getOp();
  plan.invariants.bypassUnchanged(rewriter);
  guards.guardLoop();
  plan.forEachCell([&](const Cell &cell) {
    guards.predict(cell.readGate);
    guards.predict(cell.writeGate);
  });
  moveOperandsOut();
  for (const CarriedTensor &tensor : plan.tensors)
    readAhead(tensor.cells, plan.loop.getInits()[tensor.iterArg].get());
  readAhead(plan.bufferCells, {});

  for (const CarriedTensor &tensor : plan.tensors) {
    promote(tensor.cells);
    carrier.dropIfUnchanged(tensor.iterArg, tensor.result);
  }
  promote(plan.bufferCells);
  guards.recordRuns(carrier);
  Block *liftedBlock = plan.lifted ? plan.lifted.thenBlock() : nullptr;
  Operation *rebuilt = carrier.rebuild();

  guards.readRecords(carrier);
  // Built here, the conditions are in scope under every guard.
  plan.forEachCell(
      [&](const Cell &cell) { guards.getCondition(cell.writeGate); });
  SmallVector<Value> results;
  for (unsigned result : llvm::seq(loop->getNumResults()))
    results.push_back(carrier.getResult(result));
  IRMapping copies;
  for (const CarriedTensor &tensor : plan.tensors)
    results[tensor.result] =
        writeBack(tensor.cells, results[tensor.result], copies, {});
  writeBack(plan.bufferCells, {}, copies, {});

  retireAccesses();
  if (rebuilt != loop)
    rewriter.replaceOp(loop, results);
  SmallVector<scf::IfOp> branches(carrier.getBranches());
  if (liftedBlock) {
    llvm::erase(branches, liftedBlock->getParentOp());
    inlineBranch(cast<scf::IfOp>(liftedBlock->getParentOp()));
  }
  for (scf::IfOp guard : readGuards)
    yieldEscapingValues(rewriter, guard);
  llvm::append_range(unused, carrier.getUnused());
  eraseUnused(branches);
  return rebuilt;
}

Operation *hoist::applyLoopPlan(RewriterBase &rewriter, LoopPlan &plan) {
  return Hoisting(rewriter, plan).run();
}
