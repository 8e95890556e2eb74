//===- LoopNest.cpp - The loops around each block -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Detensorize/LoopNest.h"

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {

constexpr unsigned kNoHeader = ~0U;

/// The blocks of a region, numbered in depth-first order.
struct DepthFirstOrder {
  explicit DepthFirstOrder(Region &region);

  bool isAncestor(unsigned ancestor, unsigned block) const {
    return ancestor <= block && block < subtreeEnds[ancestor];
  }

  SmallVector<Block *> blocks;
  SmallVector<unsigned> subtreeEnds;
  DenseMap<Block *, unsigned> numbers;
};

/// The cycles of a region by Havlak's algorithm. Each has as its header the
/// block that the depth-first search reaches first.
struct CycleForest {
  explicit CycleForest(const DepthFirstOrder &order);

  /// For each block, the innermost cycle around it that it does not head.
  SmallVector<unsigned> headers;
  llvm::BitVector isHeader;

private:
  unsigned getOutermost(unsigned block);

  /// A union-find structure that merges each cycle into its header.
  SmallVector<unsigned> merged;
};

} // namespace

DepthFirstOrder::DepthFirstOrder(Region &region) {
  SmallVector<std::pair<unsigned, unsigned>> stack;
  auto enter = [&](Block *block) {
    if (!numbers.try_emplace(block, blocks.size()).second)
      return;
    stack.emplace_back(blocks.size(), 0);
    blocks.push_back(block);
    subtreeEnds.push_back(0);
  };
  for (Block &root : region) {
    enter(&root);
    while (!stack.empty()) {
      auto &[number, successor] = stack.back();
      if (successor < blocks[number]->getNumSuccessors()) {
        enter(blocks[number]->getSuccessor(successor++));
        continue;
      }
      subtreeEnds[number] = blocks.size();
      stack.pop_back();
    }
  }
}

unsigned CycleForest::getOutermost(unsigned block) {
  while (merged[block] != block)
    block = merged[block] = merged[merged[block]];
  return block;
}

CycleForest::CycleForest(const DepthFirstOrder &order)
    : headers(order.blocks.size(), kNoHeader), isHeader(order.blocks.size()),
      merged(llvm::to_vector(llvm::seq<unsigned>(order.blocks.size()))) {
  // The edges into each block, or into the cycle that it heads.
  SmallVector<SmallVector<unsigned, 2>> entries(order.blocks.size());
  for (unsigned header : llvm::reverse(llvm::seq<unsigned>(headers.size()))) {
    SmallVector<unsigned> worklist;
    for (Block *predecessor : order.blocks[header]->getPredecessors())
      worklist.push_back(order.numbers.at(predecessor));
    while (!worklist.empty()) {
      unsigned block = getOutermost(worklist.pop_back_val());
      if (!order.isAncestor(header, block)) {
        entries[header].push_back(block);
        continue;
      }
      isHeader.set(header);
      if (block == header)
        continue;
      headers[block] = merged[block] = header;
      llvm::append_range(worklist, std::exchange(entries[block], {}));
    }
  }
}

Location LoopNest::Loop::getLoc() const {
  return isCycle ? header->front().getLoc() : header->getParentOp()->getLoc();
}

LoopNest::Loop &LoopNest::addLoop(const Loop *parent, Block *header) {
  // Two shortcuts of the same length join, as the digits of a skew binary do.
  const Loop *next = parent ? parent->shortcut : nullptr;
  bool joins = next && parent->depth - next->depth ==
                           next->depth - getDepth(next->shortcut);
  return loops.emplace_back(Loop{parent, joins ? next->shortcut : parent,
                                 getDepth(parent) + 1, header});
}

void LoopNest::findCycles(Region &region, const Loop *around) {
  DepthFirstOrder order(region);
  CycleForest forest(order);
  DominanceInfo dominance;
  for (auto [number, block] : llvm::enumerate(order.blocks)) {
    unsigned header = forest.headers[number];
    const Loop *loop =
        header == kNoHeader ? around : innermost.at(order.blocks[header]);
    if (forest.isHeader[number]) {
      DominanceInfoNode *node = dominance.getNode(block);
      Loop &cycle = addLoop(loop, block);
      cycle.isCycle = true;
      cycle.dominator = node ? node->getIDom()->getBlock() : nullptr;
      loop = &cycle;
    }
    innermost[block] = loop;
  }
}

void LoopNest::analyze(Operation *op) {
  const Loop *loop = op->getBlock() ? getLoop(op->getBlock()) : nullptr;
  bool repeats = isa<LoopLikeOpInterface, linalg::LinalgOp, tensor::GenerateOp,
                     tensor::PadOp>(op);
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    if (std::exchange(repeats, false))
      loop = &addLoop(loop, &region.front());
    if (region.hasOneBlock())
      innermost[&region.front()] = loop;
    else
      findCycles(region, loop);
  }
}

const LoopNest::Loop *LoopNest::getLoop(Block *block) {
  if (auto known = innermost.find(block); known != innermost.end())
    return known->second;
  analyze(block->getParentOp());
  return innermost.at(block);
}

bool LoopNest::contains(const Loop *loop, Block *block) {
  const Loop *around = getLoop(block);
  while (getDepth(around) > loop->depth)
    around = getDepth(around->shortcut) >= loop->depth ? around->shortcut
                                                       : around->parent;
  return around == loop;
}

Block *LoopNest::getShallowestBlock(Block *def, Block *use) {
  if (def == use || def->isEntryBlock())
    return def;
  Block *block = def->getParent()->findAncestorBlockInRegion(*use);
  if (!block || block == def)
    return def;
  const Loop *home = getLoop(def);
  if (!home || !home->isCycle || contains(home, block))
    return def;
  // Leave the cycles that the use is in and the definition is not.
  const Loop *loop = getLoop(block);
  for (; loop && !contains(loop, def); loop = getLoop(block)) {
    block = loop->dominator;
    if (!block)
      return def;
  }
  return block;
}

void LoopNest::forget(Operation *op) {
  if (!innermost.empty())
    op->walk([&](Block *block) { innermost.erase(block); });
}
