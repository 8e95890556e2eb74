//===- FlowGraph.cpp - How small tensors flow through a target ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"

#include "Convertible.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {

class GraphBuilder {
public:
  GraphBuilder(Operation *target, int64_t maxElements, LoopNest &loops)
      : target(target), maxElements(maxElements), loops(loops) {}

  OrRefusal<FlowGraph> build() &&;

private:
  using Steps = SmallVector<FlowGraph::Step, 0>;

  bool isSmall(Value value) const {
    return scalpel::isSmall(value.getType(), maxElements);
  }
  bool hasSmall(ValueRange values) const {
    return llvm::any_of(values, [&](Value value) { return isSmall(value); });
  }
  unsigned addNode(Operation *op, Value carried) {
    graph.nodes.push_back({op, carried});
    return graph.nodes.size() - 1;
  }

  uint64_t visit(Operation *op);
  uint64_t visit(Region &region, Steps &channels);
  uint64_t visit(Block &block);
  void addChannel(Channel channel, Steps &channels);
  void addBlockArguments(Block &block, Steps &channels);
  uint64_t addOp(Operation *op, uint64_t nestedCopies);
  void addFixedUses(Operation *op);
  FlowGraph::Origin getOrigin(Value tensor) const;
  void addLinks();

  Operation *target;
  int64_t maxElements;
  LoopNest &loops;
  FlowGraph graph;
  std::optional<Refusal> targetRefusal;
  std::vector<FlowGraph::Use> uses;
  DenseMap<Value, unsigned> producers;
  /// The operands that channels have taken.
  DenseSet<OpOperand *> sent;
};

} // namespace

void GraphBuilder::addChannel(Channel channel, Steps &channels) {
  ValueRange arguments = channel.getArguments();
  ValueRange results;
  if (channel.resultsOf)
    results = channel.resultsOf->getResults();
  ValueRange carried = channel.resultsOf ? results : arguments;
  if (!hasSmall(carried))
    return;

  SmallVector<unsigned, 1> nodes;
  for (Value value : carried)
    nodes.push_back(isSmall(value) ? addNode(nullptr, value)
                                   : FlowGraph::kFixed);
  for (ValueRange receivers : {arguments, results})
    for (auto [value, node] : llvm::zip(receivers, nodes))
      if (node != FlowGraph::kFixed)
        producers[value] = node;
  for (Channel::Sender sender : channel.senders) {
    for (auto [operand, node] : llvm::zip_equal(sender.getOperands(), nodes)) {
      if (node == FlowGraph::kFixed)
        continue;
      uses.push_back({&operand, node, /*reads=*/true});
      sent.insert(&operand);
    }
  }
  channels.push_back({std::move(channel), std::move(nodes)});
}

void GraphBuilder::addBlockArguments(Block &block, Steps &channels) {
  if (!hasSmall(block.getArguments()))
    return;
  if (Operation *branch = findOpaqueBranch(&block))
    graph.fixed.emplace_back(branch,
                             "the arguments of a successor stay: it is not "
                             "known how {0} passes values to them",
                             branch->getName());
  else
    addChannel(getBranchChannel(&block), channels);
}

void GraphBuilder::addFixedUses(Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    if (isSmall(operand.get()) && !sent.contains(&operand))
      uses.push_back({&operand, FlowGraph::kFixed, /*reads=*/true});
}

/// Returns the copies that `op` or the ops in it make of their scalar code.
uint64_t GraphBuilder::addOp(Operation *op, uint64_t nestedCopies) {
  bool makesSmall = hasSmall(op->getResults());
  if (makesSmall && (isLiteral(op) || isPack(op))) {
    if (op->use_empty())
      graph.unused.push_back(op);
    return 1;
  }
  bool mustConvert = op == target && isa<linalg::LinalgOp>(op);
  if (!mustConvert && !makesSmall && !hasSmall(op->getOperands()))
    return nestedCopies;

  OrRefusal<Conversion> conversion =
      checkConvertible(op, maxElements, nestedCopies);
  if (!conversion) {
    if (mustConvert)
      targetRefusal = conversion.takeRefusal();
    else if (makesSmall)
      graph.fixed.push_back(conversion.takeRefusal());
    addFixedUses(op);
    return nestedCopies;
  }

  unsigned node = addNode(op, Value());
  graph.steps.push_back({std::nullopt, {node}});
  for (Value result : op->getResults())
    if (isSmall(result))
      producers[result] = node;
  for (OpOperand &operand : op->getOpOperands())
    if (isSmall(operand.get()))
      uses.push_back(
          {&operand, node, conversion->reads[operand.getOperandNumber()]});
  return conversion->copies;
}

uint64_t GraphBuilder::visit(Block &block) {
  uint64_t copies = 1;
  for (Operation &op : block)
    copies = std::max(copies, visit(&op));
  return copies;
}

uint64_t GraphBuilder::visit(Region &region, Steps &channels) {
  if (region.hasOneBlock())
    return visit(region.front());
  for (Block &block : region)
    if (!block.isEntryBlock())
      addBlockArguments(block, channels);

  // Reverse post-order from the entry, and then from each unreachable block.
  uint64_t copies = 1;
  llvm::SmallPtrSet<Block *, 16> seen;
  for (Block &root : region) {
    SmallVector<Block *> order;
    for (Block *block : llvm::post_order_ext(&root, seen))
      order.push_back(block);
    for (Block *block : llvm::reverse(order))
      copies = std::max(copies, visit(*block));
  }
  return copies;
}

uint64_t GraphBuilder::visit(Operation *op) {
  Steps ofOp;
  Steps ofBlocks;
  bool carries = op->getNumRegions() > 0 && isCarrier(op);
  if (carries)
    for (Channel &channel : getRegionChannels(op))
      addChannel(std::move(channel), ofOp);

  uint64_t copies = 1;
  for (Region &region : op->getRegions())
    copies = std::max(copies, visit(region, ofBlocks));
  for (FlowGraph::Step &step : llvm::concat<FlowGraph::Step>(ofBlocks, ofOp))
    graph.steps.push_back(std::move(step));
  return carries ? copies : addOp(op, copies);
}

FlowGraph::Origin GraphBuilder::getOrigin(Value tensor) const {
  using Origin = FlowGraph::Origin;
  Operation *op = tensor.getDefiningOp();
  if (op && isPack(op))
    return op->hasOneUse() || target->isAncestor(op) ? Origin::Pack
                                                     : Origin::Free;
  if (op && isLiteral(op) && !getLiteralElements(op).empty())
    return Origin::Free;
  return Origin::Tensor;
}

void GraphBuilder::addLinks() {
  using Origin = FlowGraph::Origin;
  DenseMap<std::pair<Value, Block *>, unsigned> known;
  known.reserve(uses.size());
  for (FlowGraph::Use use : uses) {
    Value tensor = use.operand->get();
    Block *block = tensor.getParentBlock();
    Block *user = use.operand->getOwner()->getBlock();
    Operation *def = tensor.getDefiningOp();
    if (isDefinedByTerminator(tensor))
      block = user;
    else if (block != user && !(def && (isPack(def) || isLiteral(def))))
      block = loops.getShallowestBlock(block, user);

    auto [entry, isNew] =
        known.try_emplace({tensor, block}, graph.links.size());
    if (isNew) {
      unsigned producer = producers.lookup_or(tensor, FlowGraph::kFixed);
      Origin origin =
          producer == FlowGraph::kFixed ? getOrigin(tensor) : Origin::Node;
      graph.links.push_back({tensor, origin, producer, block, {}});
    }
    graph.links[entry->second].uses.push_back(use);
  }
}

OrRefusal<FlowGraph> GraphBuilder::build() && {
  visit(target);
  if (targetRefusal)
    return std::move(*targetRefusal);
  for (OpOperand &use : target->getUses())
    if (isSmall(use.get()))
      uses.push_back({&use, FlowGraph::kFixed, /*reads=*/true});
  addLinks();
  return std::move(graph);
}

OrRefusal<FlowGraph> scalpel::buildFlowGraph(Operation *target,
                                             int64_t maxElements,
                                             LoopNest &loops) {
  return GraphBuilder(target, maxElements, loops).build();
}
