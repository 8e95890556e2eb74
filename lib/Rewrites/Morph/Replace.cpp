//===- Replace.cpp - Puts a recognized op in the place of its target ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Candidate.h"
#include "Reduce.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"
#include "scalpel/Rewrites/Morph/Recognizer.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;

using Worklist = llvm::SmallSetVector<Operation *, 8>;

/// Adds the ops outside `op` whose results it uses.
static void addProducers(Operation *op, Worklist &worklist) {
  auto add = [&](OpOperand *use) {
    if (Operation *producer = use->get().getDefiningOp())
      worklist.insert(producer);
  };
  for (OpOperand &use : op->getOpOperands())
    add(&use);
  visitUsedValuesDefinedAbove(op->getRegions(), add);
}

static void eraseDeadOps(RewriterBase &rewriter, Worklist &worklist) {
  while (!worklist.empty()) {
    Operation *op = worklist.pop_back_val();
    if (!isOpTriviallyDead(op))
      continue;
    addProducers(op, worklist);
    rewriter.eraseOp(op);
  }
}

/// Creates the op with an empty region.
static Operation *createOp(RewriterBase &rewriter, const MorphPlan &plan) {
  auto target = cast<linalg::LinalgOp>(plan.target);
  SmallVector<Value, 4> operands(plan.inputs);
  for (Value input : operands)
    if (input.getParentBlock() == target.getBlock())
      rewriter.moveOpBefore(input.getDefiningOp(), target);

  Operation *prototype = plan.candidate->prototype;
  size_t numInits = prototype->getNumOperands() - operands.size();
  llvm::append_range(operands, target->getOperands().take_back(numInits));
  Operation *op = Operation::create(
      target.getLoc(), prototype->getName(), target->getResultTypes(), operands,
      plan.attributes, prototype->getPropertiesStorage(), /*successors=*/{},
      /*numRegions=*/1);
  // The prototype's cache of maps saves the verifier from parsing them again.
  for (NamedAttribute cache : prototype->getDiscardableAttrs())
    op->setDiscardableAttr(cache.getName(), cache.getValue());
  return rewriter.insert(op);
}

static void copyBody(Operation *from, Operation *to) {
  IRMapping mapping;
  from->getRegion(0).cloneInto(&to->getRegion(0), mapping);
  Block &body = to->getRegion(0).front();
  for (BlockArgument arg : body.getArguments())
    arg.setLoc(to->getLoc());
  for (Operation &op : body)
    op.setLoc(to->getLoc());
}

Operation *scalpel::applyMorph(RewriterBase &rewriter, const MorphPlan &plan) {
  if (plan.isEmpty())
    return plan.target;
  const Candidate &candidate = *plan.candidate;
  Worklist producers;
  addProducers(plan.target, producers);
  // In a graph region an op may use its own result.
  producers.remove(plan.target);

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(plan.target);
  Operation *op = createOp(rewriter, plan);
  Region &body = op->getRegion(0);
  if (candidate.bodySource == Candidate::BodySource::Prototype)
    copyBody(candidate.prototype, op);
  else
    rewriter.inlineRegionBefore(plan.target->getRegion(0), body, body.end());
  if (candidate.bodySource == Candidate::BodySource::AdaptedTarget)
    adaptBodyToReduce(rewriter, body.front(),
                      cast<linalg::LinalgOp>(plan.target), candidate.inputs,
                      candidate.loops);
  rewriter.replaceOp(plan.target, op);
  eraseDeadOps(rewriter, producers);
  return op;
}
