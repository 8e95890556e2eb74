//===- Channel.cpp - How control flow carries values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Detensorize/Channel.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;

MutableOperandRange Channel::Sender::getOperands() const {
  return llvm::TypeSwitch<Operation *, MutableOperandRange>(op)
      .Case([&](BranchOpInterface branch) {
        return branch.getSuccessorOperands(successor)
            .getMutableForwardedOperands();
      })
      .Case([](scf::ForOp loop) { return loop.getInitArgsMutable(); })
      .Case([](affine::AffineForOp loop) { return loop.getInitsMutable(); })
      .Case([](scf::ConditionOp test) { return test.getArgsMutable(); })
      .Default([](Operation *other) { return MutableOperandRange(other); });
}

// RegionBranchOpInterface does not suffice here. It leaves out the edges that
// constant bounds rule out, and cannot change the number of values.
bool scalpel::isCarrier(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp>(op);
}

SmallVector<Channel, 2> scalpel::getRegionChannels(Operation *op) {
  assert(isCarrier(op) && "unknown control flow");
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return {Channel{{{op}, {loop.getYieldOp()}}, loop.getBeforeBody()},
            Channel{{{loop.getConditionOp()}}, loop.getAfterBody(), 0, op}};

  Channel channel;
  channel.resultsOf = op;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (isa<scf::YieldOp, affine::AffineYieldOp>(block.back()))
        channel.senders.push_back({&block.back()});
  if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    channel.senders.push_back({op});
    channel.block = &op->getRegion(0).front();
    channel.firstArgument = 1;
  }
  return {channel};
}

Operation *scalpel::findOpaqueBranch(Block *block) {
  for (BlockOperand &edge : block->getUses()) {
    Operation *op = edge.getOwner();
    if (!isa<BranchOpInterface>(op))
      return op;
    OperandRange sent =
        Channel::Sender{op, edge.getOperandNumber()}.getOperands();
    if (!llvm::equal(sent.getTypes(), block->getArgumentTypes()))
      return op;
  }
  return nullptr;
}

Channel scalpel::getBranchChannel(Block *block) {
  Channel channel;
  channel.block = block;
  for (BlockOperand &edge : block->getUses())
    channel.senders.push_back({edge.getOwner(), edge.getOperandNumber()});
  return channel;
}
