//===- SplitChannels.cpp - Control flow on scalars ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConvertOps.h"
#include "Convertible.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;

using Split = DetensorizePlan::Split;

/// The types that take the place of `value`.
static SmallVector<Type> getNewTypes(Value value, bool isSplit) {
  if (!isSplit)
    return {value.getType()};
  return SmallVector<Type>(getNumElements(value), getElementTypeOrSelf(value));
}

/// Takes what stands for `old` from the front of `received`.
static Value takeReplacement(Scalarizer &scalarizer, Value old, bool isSplit,
                             ValueRange &received) {
  ValueRange taken = received.take_front(isSplit ? getNumElements(old) : 1);
  received = received.drop_front(taken.size());
  if (!isSplit)
    return taken.front();
  if (old.use_empty())
    return {};
  return scalarizer.pack(old.getLoc(), old.getType(), taken);
}

void scalpel::splitArguments(Scalarizer &scalarizer, const Split &split) {
  Block *block = split.channel.block;
  if (!block)
    return;
  // Inserting in the middle renumbers all that follows, so the arguments are
  // appended anew, and the old ones erased at once.
  SmallVector<Value> old(split.channel.getArguments());
  for (auto [position, argument] : llvm::enumerate(old))
    for (Type type : getNewTypes(argument, split.positions[position]))
      block->addArgument(type, argument.getLoc());

  ValueRange received = split.channel.getArguments().drop_front(old.size());
  scalarizer.rewriter.setInsertionPointToStart(block);
  for (auto [position, argument] : llvm::enumerate(old))
    scalarizer.rewriter.replaceAllUsesWith(
        argument, takeReplacement(scalarizer, argument,
                                  split.positions[position], received));
  block->eraseArguments(split.channel.firstArgument, old.size());
}

static void splitSender(Scalarizer &scalarizer, Channel::Sender sender,
                        const llvm::SmallBitVector &positions) {
  scalarizer.rewriter.setInsertionPoint(sender.op);
  MutableOperandRange operands = sender.getOperands();
  SmallVector<Value> values;
  for (auto [position, value] : llvm::enumerate(OperandRange(operands))) {
    if (!positions[position]) {
      values.push_back(value);
      continue;
    }
    llvm::append_range(values, scalarizer.unpack(value));
    scalarizer.release(value.getDefiningOp());
  }
  scalarizer.rewriter.modifyOpInPlace(sender.op,
                                      [&] { operands.assign(values); });
}

static Operation *splitResults(Scalarizer &scalarizer, Operation *op,
                               const llvm::SmallBitVector &positions) {
  RewriterBase &rewriter = scalarizer.rewriter;
  SmallVector<Type> types;
  for (auto [position, result] : llvm::enumerate(op->getResults()))
    llvm::append_range(types, getNewTypes(result, positions[position]));
  rewriter.setInsertionPoint(op);
  Operation *rebuilt = rewriter.insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        /*successors=*/{}, op->getNumRegions()));
  for (auto [from, to] : llvm::zip(op->getRegions(), rebuilt->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());

  ValueRange received = rebuilt->getResults();
  SmallVector<Value> replacements;
  for (auto [position, result] : llvm::enumerate(op->getResults()))
    replacements.push_back(
        takeReplacement(scalarizer, result, positions[position], received));
  scalarizer.replace(op, replacements);
  return rebuilt;
}

Operation *scalpel::splitSendersAndResults(Scalarizer &scalarizer,
                                           const Split &split) {
  for (Channel::Sender sender : split.channel.senders)
    splitSender(scalarizer, sender, split.positions);
  Operation *op = split.channel.resultsOf;
  return op ? splitResults(scalarizer, op, split.positions) : nullptr;
}
