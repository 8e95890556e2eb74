//===- CostModel.cpp - Decides what is worth converting -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CostModel.h"

#include "Convertible.h"
#include "MinCut.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

#include <queue>

using namespace mlir;
using namespace mlir::scalpel;

using Link = FlowGraph::Link;
using Loop = LoopNest::Loop;
using Origin = FlowGraph::Origin;
using Use = FlowGraph::Use;

constexpr unsigned kFixed = FlowGraph::kFixed;

namespace {

/// Nodes whose costs depend on one another, with their links.
struct Group {
  SmallVector<unsigned, 2> nodes;
  SmallVector<const Link *, 2> links;
};

/// The crossings of a group inside a loop, and inside the loops in that.
struct Crossings {
  const Loop *loop = nullptr;
  int64_t before = 0;
  int64_t after = 0;
  /// One of the links that gain a crossing.
  const Link *culprit = nullptr;
};

class CostModel {
public:
  CostModel(const FlowGraph &graph, int64_t maxElements, LoopNest &loops,
            Selection &selection)
      : graph(graph), maxElements(maxElements), loops(loops),
        selection(selection) {}

  std::vector<Refusal> run() &&;

private:
  bool isBigOp(Operation *op);
  const Loop *getLoop(const Link &link);
  const Loop *getLoopOfExtract(unsigned node);
  std::vector<Group> findGroups();
  bool keepOnDevice(const Group &group);
  int64_t countCrossings(const Link &link) const;
  std::optional<Crossings> findRaise(const Group &group);
  void selectCheapest(const Group &group);
  void keepLoops(const Group &group);
  void keepCrossingsDown(const Group &group);
  void explain(const Group &group, Refusal reason, Refusal details);

  const FlowGraph &graph;
  int64_t maxElements;
  LoopNest &loops;
  Selection &selection;
  DenseMap<Operation *, bool> bigOps;
  std::vector<Refusal> reasons;
};

} // namespace

static bool isExtract(const FlowGraph &graph, unsigned node) {
  return node != kFixed &&
         isa_and_nonnull<tensor::ExtractOp>(graph.nodes[node].op);
}

/// Calls `visit` on the producer and the users of `link` that have a node.
static void forEachNode(const Link &link, function_ref<void(unsigned)> visit) {
  if (link.producer != kFixed)
    visit(link.producer);
  for (Use use : link.uses)
    if (use.node != kFixed)
      visit(use.node);
}

/// Whether `op` computes on tensors that are not small. Control flow does not.
bool CostModel::isBigOp(Operation *op) {
  if (!op || op->hasTrait<OpTrait::IsTerminator>() || isCarrier(op))
    return false;
  auto [entry, isNew] = bigOps.try_emplace(op);
  auto isBig = [&](Type type) {
    return isa<TensorType>(type) && !isSmall(type, maxElements);
  };
  if (isNew)
    entry->second = llvm::any_of(op->getOperandTypes(), isBig) ||
                    llvm::any_of(op->getResultTypes(), isBig);
  return entry->second;
}

/// The loop that a crossing on `link` would be in, if it may need one.
const Loop *CostModel::getLoop(const Link &link) {
  return link.origin == Origin::Free ? nullptr : loops.getLoop(link.block);
}

/// The loop that `node` is in, if it is a crossing of the original.
const Loop *CostModel::getLoopOfExtract(unsigned node) {
  return isExtract(graph, node)
             ? loops.getLoop(graph.nodes[node].op->getBlock())
             : nullptr;
}

/// An argument or a constant does not join its users: each gets it for free.
std::vector<Group> CostModel::findGroups() {
  llvm::IntEqClasses classes(graph.nodes.size());
  SmallVector<std::pair<const Link *, unsigned>> members;
  for (const Link &link : graph.links) {
    if (link.origin != Origin::Node && !getLoop(link) &&
        !isBigOp(link.tensor.getDefiningOp()))
      continue;
    unsigned leader = kFixed;
    forEachNode(link, [&](unsigned node) {
      leader = leader == kFixed ? node : classes.join(leader, node);
    });
    if (leader != kFixed)
      members.emplace_back(&link, leader);
  }
  classes.compress();
  std::vector<Group> groups(classes.getNumClasses());
  for (unsigned node : llvm::seq<unsigned>(graph.nodes.size()))
    groups[classes[node]].nodes.push_back(node);
  for (auto [link, node] : members)
    groups[classes[node]].links.push_back(link);
  return groups;
}

/// Reports the part of `group` that stays, unless that is only extracts.
void CostModel::explain(const Group &group, Refusal reason, Refusal details) {
  auto stays = [&](unsigned node) {
    return !selection.converts(node) && !isExtract(graph, node);
  };
  const auto *first = llvm::find_if(group.nodes, stays);
  if (first == group.nodes.end())
    return;
  Refusal headline([loc = graph.nodes[*first].getLoc(),
                    count = llvm::count_if(group.nodes, stays),
                    reason = std::move(reason)](Notes &notes) {
    std::string subject =
        count == 1
            ? "this value stays a tensor"
            : llvm::formatv("this value and {0} more stay tensors", count - 1)
                  .str();
    notes.push_back({loc, subject + ": " + reason.explain().front().text +
                              "; set 'aggressive' to convert anyway"});
  });
  reasons.push_back(std::move(headline).then(std::move(details)));
}

bool CostModel::keepOnDevice(const Group &group) {
  const auto *input = llvm::find_if(group.links, [&](const Link *link) {
    return link->origin == Origin::Tensor &&
           isBigOp(link->tensor.getDefiningOp()) &&
           llvm::any_of(link->uses, [](Use use) {
             return use.node != kFixed && use.reads;
           });
  });
  if (input == group.links.end())
    return false;

  Operation *user = nullptr;
  for (const Link *link : group.links) {
    for (Use use : link->uses) {
      Operation *op = use.operand->getOwner();
      if (isExtract(graph, use.node))
        op = op->getParentOfType<linalg::LinalgOp>();
      else if (use.node != kFixed || link->origin != Origin::Node)
        continue;
      if (!isBigOp(op))
        return false;
      user = op;
    }
  }
  if (!user)
    return false;

  for (unsigned node : group.nodes)
    selection.set(node, false);
  Operation *producer = (*input)->tensor.getDefiningOp();
  explain(group,
          Refusal(producer, "the group lies between ops on big tensors, so it "
                            "may live on a device"),
          Refusal(producer, "{0} produces an input", producer->getName())
              .then(Refusal(user, "only ops like this {0} use the results",
                            user->getName())));
  return true;
}

/// The crossings that `link` needs under the selection, besides old extracts.
int64_t CostModel::countCrossings(const Link &link) const {
  if (link.origin == Origin::Pack || selection.converts(link.producer))
    return llvm::any_of(link.uses,
                        [&](Use use) { return !selection.converts(use.node); });
  bool isRead = llvm::any_of(link.uses, [&](Use use) {
    return use.reads && selection.converts(use.node);
  });
  return isRead ? getNumElements(link.tensor) : 0;
}

/// Adds each loop's crossings to its parent's, from the inside out, until one
/// loop has more than before or has them all.
static std::optional<Crossings> findRaiseAmong(ArrayRef<Crossings> counts) {
  llvm::SmallMapVector<const Loop *, Crossings, 4> totals;
  std::priority_queue<std::pair<unsigned, size_t>> byDepth;
  auto add = [&](const Loop *loop, Crossings more) {
    auto [entry, isNew] = totals.try_emplace(loop, Crossings{loop});
    if (isNew)
      byDepth.emplace(loop->depth, totals.size() - 1);
    Crossings &total = entry->second;
    total.before += more.before;
    total.after += more.after;
    if (more.after > more.before && !total.culprit)
      total.culprit = more.culprit;
  };
  for (const Crossings &count : counts)
    add(count.loop, count);
  while (!byDepth.empty()) {
    Crossings total = totals.begin()[byDepth.top().second].second;
    byDepth.pop();
    if (total.after > total.before)
      return total;
    if (total.loop->parent && !byDepth.empty())
      add(total.loop->parent, total);
  }
  return std::nullopt;
}

/// A loop in which the selected part of `group` would add crossings.
std::optional<Crossings> CostModel::findRaise(const Group &group) {
  SmallVector<Crossings> counts;
  for (const Link *link : group.links)
    if (const Loop *loop = getLoop(*link))
      counts.push_back(
          {loop, link->origin == Origin::Pack, countCrossings(*link), link});
  for (unsigned node : group.nodes)
    if (const Loop *loop = getLoopOfExtract(node))
      counts.push_back({loop, 1, !selection.converts(node)});
  return findRaiseAmong(counts);
}

/// Selects the largest part of `group` that has the fewest crossings in loops.
/// That is a minimum cut, with tensors on the source's side.
void CostModel::selectCheapest(const Group &group) {
  // Depth only breaks ties between equal numbers of crossings.
  auto getCost = [](const Loop *loop) { return (1 << 20) + loop->depth; };
  MinCut cut;
  DenseMap<unsigned, unsigned> vertices;
  auto getVertex = [&](unsigned node) {
    return node == kFixed ? MinCut::kSource : vertices.at(node);
  };
  for (unsigned node : group.nodes) {
    unsigned vertex = vertices[node] = cut.addVertex();
    if (const Loop *loop = getLoopOfExtract(node))
      cut.addEdge(vertex, MinCut::kSink, getCost(loop));
  }
  for (const Link *link : group.links) {
    const Loop *loop = getLoop(*link);
    if (!loop)
      continue;
    // The users share one crossing, so its cost is on the edge of a relay.
    unsigned producer = link->origin == Origin::Pack
                            ? MinCut::kSink
                            : getVertex(link->producer);
    unsigned pack = cut.addVertex();
    unsigned unpack = cut.addVertex();
    cut.addEdge(pack, producer, getCost(loop));
    cut.addEdge(producer, unpack, getCost(loop) * getNumElements(link->tensor));
    for (Use use : link->uses) {
      cut.addEdge(getVertex(use.node), pack, MinCut::kInfinite);
      if (use.reads)
        cut.addEdge(unpack, getVertex(use.node), MinCut::kInfinite);
    }
  }
  llvm::BitVector staysTensor = cut.solve();
  for (unsigned node : group.nodes)
    selection.set(node, !staysTensor[getVertex(node)]);
}

/// Selects only the nodes that touch no crossing in a loop.
void CostModel::keepLoops(const Group &group) {
  for (const Link *link : group.links)
    if (getLoop(*link))
      forEachNode(*link, [&](unsigned node) { selection.set(node, false); });
}

/// Points at the op that needs the crossing on `link`, if all is converted.
static Refusal blame(const Link &link) {
  Value tensor = link.tensor;
  if (link.origin == Origin::Tensor)
    return Refusal([tensor](Notes &notes) {
      notes.push_back({tensor.getLoc(),
                       llvm::formatv("this {0} would be read on every trip",
                                     tensor.getType())});
    });
  Operation *user = llvm::find_if(link.uses, [](Use use) {
                      return use.node == kFixed;
                    })->operand->getOwner();
  return Refusal(user, "{0} needs a {1}, which would be built on every trip",
                 user->getName(), tensor.getType());
}

void CostModel::keepCrossingsDown(const Group &group) {
  std::optional<Crossings> raise = findRaise(group);
  if (!raise)
    return;
  selectCheapest(group);
  // Fewer crossings in all can still be more in one loop.
  if (findRaise(group))
    keepLoops(group);
  explain(group,
          Refusal(raise->loop->header->getParentOp(),
                  "scalars would raise the crossings inside a loop from {0} to "
                  "{1}",
                  raise->before, raise->after),
          blame(*raise->culprit)
              .then(Refusal([loc = raise->loop->getLoc()](Notes &notes) {
                notes.push_back({loc, "this is the loop"});
              })));
}

std::vector<Refusal> CostModel::run() && {
  for (const Group &group : findGroups())
    if (!keepOnDevice(group))
      keepCrossingsDown(group);
  return std::move(reasons);
}

std::vector<Refusal> scalpel::keepCostlyGroups(const FlowGraph &graph,
                                               int64_t maxElements,
                                               LoopNest &loops,
                                               Selection &selection) {
  return CostModel(graph, maxElements, loops, selection).run();
}

void scalpel::keepSettledExtracts(const FlowGraph &graph, LoopNest &loops,
                                  Selection &selection) {
  for (const Link &link : graph.links) {
    if (link.origin == Origin::Pack || link.origin == Origin::Free ||
        selection.converts(link.producer))
      continue;
    auto readers = llvm::make_filter_range(link.uses, [&](Use use) {
      return use.reads && selection.converts(use.node);
    });
    auto isSettled = [&](Use use) {
      Block *block = use.operand->getOwner()->getBlock();
      return isExtract(graph, use.node) &&
             (block == link.block ||
              loops.getLoop(block) == loops.getLoop(link.block));
    };
    if (llvm::all_of(readers, isSettled))
      for (Use use : readers)
        selection.set(use.node, false);
  }
}
