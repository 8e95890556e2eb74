//===- Guards.cpp - Keeps moved accesses from running in vain -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Guards.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

static Value buildBool(OpBuilder &builder, Location loc, bool value) {
  return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(value));
}

/// Null operands are left out. Equal conditions are one value, so that the next
/// loop out sees that they are equal.
template <typename OpTy>
Value Guards::combine(Value a, Value b) {
  if (!a || !b || a == b)
    return a ? a : b;
  Value &result = combined[{TypeID::get<OpTy>(), a, b}];
  if (!result)
    result = OpTy::create(rewriter, plan.loop.getOp()->getLoc(), a, b);
  return result;
}

void Guards::guardLoop() {
  if (!plan.isGuarded)
    return;
  Operation *loop = plan.loop.getOp();
  Value taken;
  if (plan.lifted) {
    plan.invariants.moveOut(rewriter, plan.lifted.getCondition(),
                            Mobility::Free, unused);
    taken = plan.lifted.getCondition();
  }
  rewriter.setInsertionPoint(loop);
  Loop::Start start{{}, OperandRange(plan.loop.getInits())};
  if (!plan.loopRuns && !(taken && plan.loop.startsOn(taken)))
    start = plan.loop.buildStart(rewriter, unused);

  bool hasResults = loop->getNumResults() > 0;
  auto guard =
      scf::IfOp::create(rewriter, loop->getLoc(), loop->getResultTypes(),
                        combine<arith::AndIOp>(start.runs, taken),
                        /*addThenBlock=*/true, /*addElseBlock=*/hasResults);
  rewriter.replaceAllUsesWith(loop->getResults(), guard.getResults());
  rewriter.moveOpBefore(loop, guard.thenBlock(), guard.thenBlock()->end());
  rewriter.setInsertionPointAfter(loop);
  scf::YieldOp::create(rewriter, loop->getLoc(), loop->getResults());
  if (hasResults) {
    rewriter.setInsertionPointToEnd(guard.elseBlock());
    scf::YieldOp::create(rewriter, loop->getLoc(), start.resultsIfSkipped);
  }
}

bool Guards::isAlwaysOpen(const Gate &gate) const {
  return gate.empty() || llvm::any_of(gate, [&](Block *block) {
           return plan.isCertain(block);
         });
}

Value Guards::predict(Block *block) {
  if (plan.isCertain(block))
    return {};
  if (Value known = runs.lookup(block))
    return known;
  rewriter.setInsertionPoint(plan.loop.getOp());
  auto branch = dyn_cast<scf::IfOp>(block->getParentOp());
  if (!branch)
    return runs[block] = plan.loop.buildStart(rewriter, unused).runs;

  plan.invariants.moveOut(rewriter, branch.getCondition(), Mobility::Free,
                          unused);
  Value taken = branch.getCondition();
  bool isThen = block == branch.thenBlock();
  if (!isThen)
    taken = combine<arith::XOrIOp>(taken,
                                   buildBool(rewriter, branch.getLoc(), true));
  bool impliesOuter =
      branch->getBlock() == plan.loop.getBody() && plan.loop.startsOn(taken);
  Value reached = impliesOuter ? Value() : predict(branch->getBlock());
  return runs[block] = combine<arith::AndIOp>(reached, taken);
}

void Guards::predict(const Gate &gate) {
  if (isAlwaysOpen(gate))
    return;
  for (Block *block : gate) {
    if (plan.predictable.contains(block))
      predict(block);
    else
      recorded.try_emplace(block);
  }
}

void Guards::recordRuns(Carrier &carrier) {
  if (recorded.empty())
    return;
  Operation *loop = plan.loop.getOp();
  rewriter.setInsertionPoint(loop);
  Value no = buildBool(rewriter, loop->getLoc(), false);
  Value yes = buildBool(rewriter, loop->getLoc(), true);
  for (auto &[block, result] : recorded) {
    Carrier::Variable flag(carrier, no);
    flag.set(block, yes);
    result = flag.finish();
  }
}

void Guards::readRecords(const Carrier &carrier) {
  for (auto [block, result] : recorded)
    runs[block] = carrier.getResult(result);
}

Value Guards::getCondition(const Gate &gate) {
  Value condition;
  if (!isAlwaysOpen(gate))
    for (Block *block : gate)
      condition = combine<arith::OrIOp>(condition, runs.at(block));
  return condition;
}

Value Guards::getBoth(Value a, Value b) { return combine<arith::AndIOp>(a, b); }

static Value buildStandIn(OpBuilder &builder, Location loc, Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return ub::PoisonOp::create(builder, loc, type);
  SmallVector<Value> sizes;
  if (!tensor.hasStaticShape())
    sizes.assign(tensor.getNumDynamicDims(),
                 arith::ConstantIndexOp::create(builder, loc, 0));
  return tensor::EmptyOp::create(builder, loc, tensor, sizes);
}

void hoist::yieldEscapingValues(RewriterBase &rewriter, scf::IfOp guard) {
  Block *block = guard.thenBlock();
  // The ops in the guard have no regions but those of masks.
  auto isOutside = [&](OpOperand &use) {
    Operation *user = use.getOwner();
    return user->getBlock() != block &&
           user->getParentOp()->getBlock() != block;
  };
  SmallVector<Value> escaping;
  for (Operation &op : *block)
    for (Value result : op.getResults())
      if (llvm::any_of(result.getUses(), isOutside))
        escaping.push_back(result);
  if (escaping.empty())
    return;

  Location loc = guard.getLoc();
  Operation *rebuilt =
      rebuildWithResults(rewriter, guard, ValueRange(escaping).getTypes());
  rewriter.eraseOp(guard);
  for (auto [value, result] : llvm::zip_equal(escaping, rebuilt->getResults()))
    rewriter.replaceUsesWithIf(value, result, isOutside);
  block->back().setOperands(escaping);
  rewriter.createBlock(&rebuilt->getRegion(1));
  auto standIns = llvm::map_to_vector(escaping, [&](Value value) {
    return buildStandIn(rewriter, loc, value.getType());
  });
  scf::YieldOp::create(rewriter, loc, standIns);
}
