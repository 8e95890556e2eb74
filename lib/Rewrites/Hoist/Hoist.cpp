//===- Hoist.cpp - Works through a nest of loops --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Hoist/Hoist.h"

#include "LoopPlan.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

HoistPlan::HoistPlan(Operation *target, bool nested, HoistCache &cache)
    : target(target), nested(nested), cache(&cache) {}
HoistPlan::HoistPlan(HoistPlan &&) noexcept = default;
HoistPlan &HoistPlan::operator=(HoistPlan &&) noexcept = default;
HoistPlan::~HoistPlan() = default;

void HoistPlan::describe(raw_ostream &os) const {
  if (!first) {
    os << "was hoisted with an earlier target";
    return;
  }
  size_t pairs = 0, reads = first->invariantReads.size();
  first->forEachCell([&](const Cell &cell) { ++(cell.write ? pairs : reads); });
  auto print = [&](size_t count, StringRef noun) {
    os << count << " " << noun << (count == 1 ? "" : "s");
  };
  os << "hoists ";
  if (pairs > 0)
    print(pairs, "pair");
  os << (pairs > 0 && reads > 0 ? " and " : "");
  if (reads > 0)
    print(reads, "read");
  if (first->loop.getOp() != target)
    os << " out of an inner loop, and goes on outwards";
  else if (first->isGuarded)
    os << ", under a guard";
}

/// The loops in `target` that are not settled, each before those inside it and
/// after those that follow it.
static SmallVector<Operation *, 0> collectNest(Operation *target,
                                               const HoistCache &cache) {
  SmallVector<Operation *, 0> loops;
  SmallVector<Operation *> pending{target};
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (Loop::classof(op))
      loops.push_back(op);
    if (cache.settled.contains(op))
      continue;
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        if (inner.getNumRegions() > 0 && !cache.settled.contains(&inner))
          pending.push_back(&inner);
  }
  return loops;
}

OrRefusal<HoistPlan> scalpel::planHoist(Operation *target, bool nested,
                                        HoistCache &cache) {
  if (!Loop::classof(target))
    return Refusal(target, "this is {0}, not scf.for, affine.for or scf.while",
                   target->getName());
  HoistPlan plan(target, nested, cache);
  plan.isDone = cache.changed.contains(target);
  if (plan.isDone && cache.settled.contains(target))
    return plan;

  plan.later =
      nested ? collectNest(target, cache) : SmallVector<Operation *, 0>{target};
  while (!plan.first && !plan.later.empty()) {
    Operation *loop = plan.later.pop_back_val();
    auto loopPlan = std::make_unique<LoopPlan>(Loop(loop), cache);
    for (Stay &stay : loopPlan->stayed)
      plan.stayed.push_back(std::move(stay.reason));
    if (!loopPlan->isEmpty())
      plan.first = std::move(loopPlan);
    else if (nested)
      cache.settled.insert(loop);
  }
  if (plan.isEmpty() && plan.stayed.empty())
    plan.stayed.emplace_back(
        target,
        nested ? "no loop of this nest reads a subset that is the same in "
                 "every iteration"
               : "this loop itself reads no subset that is the same in every "
                 "iteration; `nested` takes in the loops inside it");
  return plan;
}

/// Records that `loop`, which is now `rebuilt`, and the loops around it
/// changed.
static void noteChange(HoistCache &cache, Operation *loop, Operation *rebuilt) {
  cache.settled.erase(loop);
  cache.changed.erase(loop);
  cache.settled.insert(rebuilt);
  for (Operation *op = rebuilt; op; op = op->getParentOp())
    if (Loop::classof(op) && !cache.changed.insert(op).second)
      break;
}

Operation *scalpel::applyHoist(RewriterBase &rewriter, HoistPlan &plan,
                               function_ref<void(const Refusal &)> onStayed) {
  if (!plan.first)
    return plan.target;
  auto apply = [&](LoopPlan &loopPlan) {
    Operation *loop = loopPlan.loop.getOp();
    plan.cache->withoutMemory.erase(loop);
    Operation *rebuilt = applyLoopPlan(rewriter, loopPlan);
    if (plan.nested)
      noteChange(*plan.cache, loop, rebuilt);
    return rebuilt;
  };
  // The target is the last loop of its nest.
  Operation *last = apply(*plan.first);
  for (Operation *loop : llvm::reverse(plan.later)) {
    LoopPlan loopPlan(Loop(loop), *plan.cache);
    for (const Stay &stay : loopPlan.stayed)
      onStayed(stay.reason);
    last = loopPlan.isEmpty() ? loop : apply(loopPlan);
    plan.cache->settled.insert(last);
  }
  return last;
}
