//===- Plan.cpp - Chooses the small tensors that become scalars -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Convertible.h"
#include "CostModel.h"
#include "FlowGraph.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "scalpel/Rewrites/Detensorize/Detensorize.h"

using namespace mlir;
using namespace mlir::scalpel;

static void addSteps(FlowGraph &graph, const Selection &selection,
                     DetensorizePlan &plan) {
  for (FlowGraph::Step &step : graph.steps) {
    llvm::SmallBitVector positions(step.nodes.size());
    for (auto [position, node] : llvm::enumerate(step.nodes))
      positions[position] = selection.converts(node);
    if (positions.none())
      continue;
    if (step.channel) {
      plan.splits.push_back({std::move(*step.channel), std::move(positions)});
      plan.steps.push_back(nullptr);
    } else {
      plan.steps.push_back(graph.nodes[step.nodes.front()].op);
    }
  }
}

/// Provides the elements of the tensors that enter the converted part.
static void addInputs(const FlowGraph &graph, const Selection &selection,
                      DetensorizePlan &plan) {
  for (const FlowGraph::Link &link : graph.links) {
    if (selection.converts(link.producer) || isDefinedByTerminator(link.tensor))
      continue;
    SmallVector<OpOperand *, 2> readers;
    for (FlowGraph::Use use : link.uses)
      if (use.reads && selection.converts(use.node))
        readers.push_back(use.operand);
    if (readers.empty())
      continue;
    Operation *def = link.tensor.getDefiningOp();
    if (!def || !isPack(def))
      plan.unpackings.push_back({link.tensor, link.block, std::move(readers)});
    else if (plan.target->isAncestor(def))
      plan.packs.push_back(def);
  }
}

/// Finds the result in `target` that comes nearest to being small.
static Value findNearestMiss(Operation *target, int64_t maxElements) {
  auto getRank = [](Value value) {
    return isSmall(value.getType(), kElementLimit) ? getNumElements(value)
                                                   : kElementLimit + 1;
  };
  Value nearest;
  target->walk([&](Operation *op) {
    for (Value result : op->getResults())
      if (isa<TensorType>(result.getType()) &&
          !isSmall(result.getType(), maxElements) &&
          (!nearest || getRank(result) < getRank(nearest)))
        nearest = result;
  });
  return nearest;
}

static Refusal explainNothingSmall(Operation *target, int64_t maxElements) {
  return Refusal([=](Notes &notes) {
    notes.push_back(
        {target->getLoc(),
         llvm::formatv("nothing in this {0} computes on or carries a static "
                       "tensor of at most {1} element{2}",
                       target->getName(), maxElements,
                       maxElements == 1 ? "" : "s")});
    if (Value nearest = findNearestMiss(target, maxElements))
      notes.push_back(
          {nearest.getLoc(), explainNotSmall(nearest.getType(), maxElements)});
  });
}

OrRefusal<DetensorizePlan>
scalpel::planDetensorize(Operation *target, const DetensorizeOptions &options,
                         LoopNest &loops) {
  int64_t maxElements = options.maxElements;
  if (maxElements < 1 || maxElements > kElementLimit)
    return Refusal(target, "max_elements is {0}, and must be from 1 to {1}",
                   maxElements, kElementLimit);
  if (target->getNumRegions() == 0)
    return Refusal(target,
                   "{0} is not a function, an op with regions or a structured "
                   "linalg op",
                   target->getName());

  OrRefusal<FlowGraph> graph = buildFlowGraph(target, maxElements, loops);
  if (!graph)
    return graph.takeRefusal();

  DetensorizePlan plan;
  plan.target = target;
  plan.maxElements = maxElements;
  Selection selection(*graph);
  if (!options.aggressive && !isa<linalg::LinalgOp>(target))
    plan.stayed = keepCostlyGroups(*graph, maxElements, loops, selection);
  keepSettledExtracts(*graph, loops, selection);
  addSteps(*graph, selection, plan);
  addInputs(*graph, selection, plan);
  plan.unused = std::move(graph->unused);
  llvm::move(graph->fixed, std::back_inserter(plan.stayed));
  if (plan.isEmpty() && plan.stayed.empty())
    plan.stayed.push_back(explainNothingSmall(target, maxElements));
  return plan;
}
