//===- SplitChannels.cpp - Control flow on scalars ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConvertOps.h"
#include "Convertible.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"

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

/// What `sender` is to send.
static SmallVector<Value> unpackSent(Scalarizer &scalarizer,
                                     Channel::Sender sender,
                                     const llvm::SmallBitVector &positions) {
  scalarizer.rewriter.setInsertionPoint(sender.op);
  OperandRange operands = sender.getOperands();
  SmallVector<Value> values;
  for (auto [position, value] : llvm::enumerate(operands)) {
    if (!positions[position]) {
      values.push_back(value);
      continue;
    }
    llvm::append_range(values, scalarizer.unpack(value));
    scalarizer.release(value.getDefiningOp());
  }
  return values;
}

/// The new operands of some edges of a `cf.switch`, by successor.
using Edges = DenseMap<unsigned, SmallVector<Value>>;

/// Setting one edge makes a new attribute with an entry for each case, so all
/// are set at once.
static void setEdges(RewriterBase &rewriter, cf::SwitchOp op,
                     const Edges &edges) {
  SmallVector<Value> operands{op.getFlag()};
  SmallVector<int32_t> sizes;
  auto add = [&](ValueRange values) {
    if (auto edge = edges.find(sizes.size()); edge != edges.end())
      values = edge->second;
    llvm::append_range(operands, values);
    sizes.push_back(static_cast<int32_t>(values.size()));
  };
  add(op.getDefaultOperands());
  llvm::for_each(op.getCaseOperands(), add);

  ArrayRef<int32_t> cases = ArrayRef(sizes).drop_front();
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperands(operands);
    op.setCaseOperandSegments(cases);
    op.getProperties().operandSegmentSizes = {1, sizes.front(),
                                              llvm::sum_of(cases)};
  });
}

void scalpel::splitSenders(Scalarizer &scalarizer, ArrayRef<Split> splits) {
  RewriterBase &rewriter = scalarizer.rewriter;
  llvm::MapVector<Operation *, Edges> switches;
  for (const Split &split : splits) {
    for (Channel::Sender sender : split.channel.senders) {
      SmallVector<Value> values =
          unpackSent(scalarizer, sender, split.positions);
      if (isa<cf::SwitchOp>(sender.op))
        switches[sender.op][sender.successor] = std::move(values);
      else
        rewriter.modifyOpInPlace(sender.op,
                                 [&] { sender.getOperands().assign(values); });
    }
  }
  for (auto &[op, edges] : switches)
    setEdges(rewriter, cast<cf::SwitchOp>(op), edges);
}

Operation *scalpel::splitResults(Scalarizer &scalarizer, const Split &split) {
  Operation *op = split.channel.resultsOf;
  const llvm::SmallBitVector &positions = split.positions;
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
