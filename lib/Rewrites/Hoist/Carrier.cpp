//===- Carrier.cpp - Threads new values through a loop --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Carrier.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

static void passOn(Block *block, Value value) {
  Operation &terminator = block->back();
  terminator.insertOperands(terminator.getNumOperands(), value);
}

Carrier::Carrier(RewriterBase &rewriter, Loop loop,
                 const Invariants &invariants)
    : rewriter(rewriter), loop(loop), invariants(invariants),
      inits(OperandRange(loop.getInits())) {}

Carrier::Variable::Variable(Carrier &carrier, Value init)
    : carrier(carrier), top(carrier.loop.getEntry()),
      current(top->addArgument(init.getType(), init.getLoc())) {
  carrier.inits.push_back(init);
}

Value Carrier::Variable::get(Block *scope) {
  moveTo(scope);
  return current;
}

void Carrier::Variable::set(Block *scope, Value value) {
  moveTo(scope);
  current = value;
}

static unsigned getSide(Block *branch) {
  return branch->getParent()->getRegionNumber();
}

void Carrier::Variable::join() {
  Fork fork = forks.pop_back_val();
  fork.ends[getSide(fork.branch)] = current;
  if (fork.ends[0] != fork.ends[1])
    current = carrier.addResult(cast<scf::IfOp>(fork.branch->getParentOp()),
                                fork.ends[0], fork.ends[1]);
}

void Carrier::Variable::moveTo(Block *scope) {
  SmallVector<Block *, 4> path;
  for (; isa<scf::IfOp>(scope->getParentOp());
       scope = scope->getParentOp()->getBlock())
    path.insert(path.begin(), scope);

  size_t shared = 0;
  while (shared < forks.size() && shared < path.size() &&
         forks[shared].branch == path[shared])
    ++shared;
  bool changesSide =
      shared < forks.size() && shared < path.size() &&
      forks[shared].branch->getParentOp() == path[shared]->getParentOp();
  while (forks.size() > shared + changesSide)
    join();
  if (changesSide) {
    Fork &fork = forks.back();
    fork.ends[getSide(fork.branch)] = current;
    fork.branch = path[shared];
    current = fork.ends[getSide(fork.branch)];
  }
  if (scope != top) {
    passOn(top, current);
    top = scope;
    current = top->addArgument(current.getType(), current.getLoc());
  }
  for (Block *branch : llvm::drop_begin(path, forks.size()))
    forks.push_back({branch, {current, current}});
}

unsigned Carrier::Variable::finish() {
  moveTo(carrier.loop.getBody());
  passOn(top, current);
  unsigned result = carrier.loop.getForwarded().size() - 1;
  carrier.dropIfUnchanged(carrier.inits.size() - 1, result);
  return result;
}

void Carrier::dropIfUnchanged(unsigned iterArg, unsigned result) {
  droppable.push_back({iterArg, result});
}

void Carrier::revisit(Block *block) {
  for (; isa<scf::IfOp>(block->getParentOp());
       block = block->getParentOp()->getBlock())
    addedResults.try_emplace(block->getParentOp());
}

Value Carrier::addResult(scf::IfOp branch, Value ifTrue, Value ifFalse) {
  if (!branch.elseBlock()) {
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.createBlock(&branch.getElseRegion());
    scf::YieldOp::create(rewriter, branch.getLoc());
  }
  passOn(branch.thenBlock(), ifTrue);
  passOn(branch.elseBlock(), ifFalse);
  return addedResults[branch].emplace_back(
      pending.addArgument(ifTrue.getType(), ifTrue.getLoc()));
}

/// Whether any value of its type will do in the place of `value`.
static bool isStandIn(Value value) {
  auto empty = value.getDefiningOp<tensor::EmptyOp>();
  return empty ? empty.getDynamicSizes().empty()
               : static_cast<bool>(value.getDefiningOp<ub::PoisonOp>());
}

scf::IfOp Carrier::rebuild(scf::IfOp branch, ValueRange added) {
  SmallVector<Value> old(branch.getResults());
  llvm::append_range(old, added);
  if (old.empty())
    return branch;
  Operation *ifTrue = branch.thenYield(), *ifFalse = branch.elseYield();
  BitVector dropped(old.size());
  for (auto [number, result] : llvm::enumerate(old)) {
    Value first = ifTrue->getOperand(number),
          second = ifFalse->getOperand(number);
    if (first != second &&
        (first.getParentBlock() == branch.thenBlock() || !isStandIn(second)))
      continue;
    dropped.set(number);
    rewriter.replaceAllUsesWith(result, first);
    if (first != second)
      unused.push_back(second.getDefiningOp());
  }
  if (added.empty() && dropped.none())
    return branch;

  ifTrue->eraseOperands(dropped);
  ifFalse->eraseOperands(dropped);
  Operation *rebuilt =
      rebuildWithResults(rewriter, branch, ifTrue->getOperandTypes());
  auto next = rebuilt->result_begin();
  for (auto [number, result] : llvm::enumerate(old))
    if (!dropped[number])
      rewriter.replaceAllUsesWith(result, *next++);
  rewriter.replaceOp(branch, SmallVector<Value>(branch.getNumResults()));
  return cast<scf::IfOp>(rebuilt);
}

/// Takes the values in `dropped` out of what `from` passes to `to`.
static void dropValues(Block *from, Block *to, const BitVector &dropped) {
  auto alignToEnd = [&](unsigned size) {
    BitVector bits(size);
    for (unsigned bit : dropped.set_bits())
      bits.set(size - dropped.size() + bit);
    return bits;
  };
  from->back().eraseOperands(alignToEnd(from->back().getNumOperands()));
  to->eraseArguments(alignToEnd(to->getNumArguments()));
}

Operation *Carrier::rebuild() {
  auto revisited = addedResults.takeVector();
  llvm::stable_sort(revisited, [&](const auto &a, const auto &b) {
    return invariants.getDepth(a.first->getBlock()) >
           invariants.getDepth(b.first->getBlock());
  });
  for (auto &[branch, added] : revisited)
    branches.push_back(rebuild(cast<scf::IfOp>(branch), added));

  results.resize(loop.getForwarded().size());
  BitVector droppedArgs(inits.size()), droppedResults(results.size());
  for (auto [iterArg, result] : droppable) {
    Value start = loop.getIterArgs()[iterArg];
    Value resumed =
        loop.isWhile() ? loop.getBody()->getArgument(result) : start;
    if (loop.getForwarded()[result] != start ||
        loop.getYielded()[iterArg] != resumed)
      continue;
    droppedArgs.set(iterArg);
    droppedResults.set(result);
    results[result] = inits[iterArg];
    rewriter.replaceAllUsesWith(start, inits[iterArg]);
    rewriter.replaceAllUsesWith(resumed, inits[iterArg]);
  }

  Operation *rebuilt = loop.getOp();
  if (droppedArgs.any() || results.size() != loop.getResults().size()) {
    dropValues(loop.getBody(), loop.getEntry(), droppedArgs);
    if (loop.isWhile())
      dropValues(loop.getEntry(), loop.getBody(), droppedResults);
    rebuilt =
        rebuildWithResults(rewriter, rebuilt, loop.getForwarded().getTypes());
    SmallVector<Value> kept;
    for (auto [number, init] : llvm::enumerate(inits))
      if (!droppedArgs[number])
        kept.push_back(init);
    Loop(rebuilt).getInits().assign(kept);
  }
  auto next = rebuilt->result_begin();
  for (Value &result : results)
    result = result ? result : *next++;
  rewriter.setInsertionPointAfter(loop.getOp());
  return rebuilt;
}
