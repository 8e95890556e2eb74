//===- Apply.cpp - Turns the planned tensors into scalars -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConvertOps.h"
#include "Convertible.h"
#include "scalpel/Rewrites/Detensorize/Detensorize.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Gives the readers a pack of the elements, which they will look through.
static void unpackInput(Scalarizer &scalarizer, Operation *target,
                        const DetensorizePlan::Unpacking &input) {
  RewriterBase &rewriter = scalarizer.rewriter;
  Value tensor = input.tensor;
  if (Operation *around = input.block->findAncestorOpInBlock(*target))
    rewriter.setInsertionPoint(around);
  else if (input.block == tensor.getParentBlock())
    rewriter.setInsertionPointAfterValue(tensor);
  else
    rewriter.setInsertionPointToStart(input.block);

  Value pack = scalarizer.pack(tensor.getLoc(), tensor.getType(),
                               scalarizer.unpack(tensor));
  for (OpOperand *reader : input.readers)
    rewriter.modifyOpInPlace(reader->getOwner(), [&] { reader->set(pack); });
  scalarizer.release(tensor.getDefiningOp());
}

/// The extracts in a linalg body that is to be unrolled. They wait until then,
/// when their indices may be constants.
static DenseSet<Operation *> findLookups(ArrayRef<Operation *> steps) {
  DenseMap<Operation *, SmallVector<Operation *>> byParent;
  DenseSet<Operation *> lookups;
  for (Operation *op : steps) {
    if (isa_and_nonnull<tensor::ExtractOp>(op)) {
      if (getNumElements(op->getOperand(0)) > 1)
        if (auto parent = op->getParentOfType<linalg::LinalgOp>())
          byParent[parent].push_back(op);
    } else if (auto found = byParent.find(op); found != byParent.end()) {
      lookups.insert_range(found->second);
    }
  }
  return lookups;
}

Operation *scalpel::applyDetensorize(RewriterBase &rewriter,
                                     const DetensorizePlan &plan,
                                     LoopNest &loops) {
  OpBuilder::InsertionGuard guard(rewriter);
  Scalarizer scalarizer(rewriter, loops);
  Operation *result =
      isa<linalg::LinalgOp>(plan.target) ? nullptr : plan.target;
  for (Operation *op : plan.unused)
    scalarizer.release(op);
  for (Operation *pack : plan.packs)
    scalarizer.adopt(pack);
  for (const DetensorizePlan::Unpacking &input : plan.unpackings)
    unpackInput(scalarizer, plan.target, input);
  for (const DetensorizePlan::Split &split : plan.splits)
    splitArguments(scalarizer, split);

  DenseSet<Operation *> lookups = findLookups(plan.steps);
  // Channels wait for the next op, so that those of one region go together.
  ArrayRef<DetensorizePlan::Split> splits = plan.splits;
  size_t numWaiting = 0;
  auto splitWaiting = [&] {
    splitSenders(scalarizer, splits.take_front(numWaiting));
    splits = splits.drop_front(std::exchange(numWaiting, 0));
  };
  for (Operation *op : plan.steps) {
    const DetensorizePlan::Split *split = op ? nullptr : &splits[numWaiting++];
    if (split && !split->channel.resultsOf)
      continue;
    splitWaiting();
    if (split) {
      bool isTarget = split->channel.resultsOf == result;
      Operation *rebuilt = splitResults(scalarizer, *split);
      result = isTarget ? rebuilt : result;
    } else if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
      unroll(scalarizer, structured, plan.maxElements);
    } else if (!lookups.contains(op)) {
      convertOp(scalarizer, op);
    }
  }
  splitWaiting();
  scalarizer.finish();
  return result;
}
