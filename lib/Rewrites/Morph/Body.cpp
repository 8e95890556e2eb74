//===- Body.cpp - The body of a structured op as a graph ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Body.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::scalpel;

static void forEachUsedValue(Operation *op, function_ref<void(Value)> visit) {
  llvm::for_each(op->getOperands(), visit);
  if (op->getNumRegions() != 0)
    visitUsedValuesDefinedAbove(op->getRegions(),
                                [&](OpOperand *use) { visit(use->get()); });
}

/// The ops that the terminator or a side effect needs, last first.
static SmallVector<Operation *, 8> findLiveOps(Block &block) {
  SmallVector<Operation *, 8> live;
  SmallPtrSet<Operation *, 8> needed;
  auto need = [&](Value value) { needed.insert(value.getDefiningOp()); };
  forEachUsedValue(&block.back(), need);
  for (Operation &op : llvm::reverse(block.without_terminator())) {
    if (!needed.contains(&op) && wouldOpBeTriviallyDead(&op))
      continue;
    live.push_back(&op);
    forEachUsedValue(&op, need);
  }
  return live;
}

/// Whether a flag is set, or nothing if `attr` is no flag.
static std::optional<bool> isFlagSet(StringAttr name, Attribute attr) {
  if (auto flags = dyn_cast_if_present<arith::FastMathFlagsAttr>(attr))
    return flags.getValue() != arith::FastMathFlags::none;
  if (auto flags = dyn_cast_if_present<arith::IntegerOverflowFlagsAttr>(attr))
    return flags.getValue() != arith::IntegerOverflowFlags::none;
  if (name == "isExact" || name == "fastmath" || name == "overflowFlags")
    return attr != nullptr;
  return std::nullopt;
}

/// Fills in all but the operands.
static void describe(Operation *op, Node &node) {
  node.op = op;
  node.name = op->getName();
  if (op->getNumResults() != 1 || op->getNumRegions() != 0) {
    node.kind = Node::Opaque;
    return;
  }
  node.value = op->getResult(0);
  node.type = node.value.getType();
  if (auto index = dyn_cast<linalg::IndexOp>(op)) {
    node.kind = Node::Index;
    node.loop = index.getDim();
    return;
  }
  if (matchPattern(op, m_Constant(&node.constant))) {
    node.kind = Node::Constant;
    return;
  }
  for (StringAttr name : op->getName().getAttributeNames()) {
    Attribute attr = op->getInherentAttr(name).value_or(nullptr);
    std::optional<bool> isSet = isFlagSet(name, attr);
    node.numFlagAttrs += isSet && attr;
    if (!isSet)
      node.attributes.push_back(attr);
    else if (*isSet)
      node.flags.emplace_back(name, attr);
  }
}

Body::Body(Block &block, unsigned numInputs) : numInputs(numInputs) {
  llvm::SmallDenseMap<Value, NodeId, 16> ids;
  auto addValue = [&](Node::Kind kind, Value value) -> Node & {
    Node &node = nodes.emplace_back(Node{kind, value.getType()});
    node.value = value;
    return node;
  };
  auto use = [&](Value value) {
    auto [it, isNew] = ids.try_emplace(value, nodes.size());
    if (isNew) {
      Node &node = addValue(Node::Captured, value);
      if (matchPattern(value, m_Constant(&node.constant)))
        node.kind = Node::Constant;
    }
    nodes[it->second].used = true;
    return it->second;
  };

  for (BlockArgument arg : block.getArguments()) {
    ids[arg] = nodes.size();
    addValue(nodes.size() < numInputs ? Node::Input : Node::Init, arg);
  }
  SmallVector<Operation *, 8> live = findLiveOps(block);
  hasExtras = !llvm::hasNItems(block, live.size() + 1);
  for (Operation *op : llvm::reverse(live)) {
    Node node{Node::Scalar};
    describe(op, node);
    forEachUsedValue(op,
                     [&](Value value) { node.operands.push_back(use(value)); });
    for (Value result : op->getResults())
      ids[result] = nodes.size();
    if (!effect && !isMemoryEffectFree(op))
      effect = nodes.size();
    hasExtras |= !op->getRawDictionaryAttrs().empty();
    nodes.push_back(std::move(node));
  }
  for (Value value : block.back().getOperands())
    yields.push_back(use(value));
  hasExtras |= !block.back().getRawDictionaryAttrs().empty();
}

bool Body::isSpelledLike(const Body &other) const {
  auto spelling = [](const Node &node) {
    return std::tie(node.kind, node.type, node.loop, node.name, node.attributes,
                    node.flags, node.numFlagAttrs, node.operands);
  };
  auto isSame = [&](const Node &a, const Node &b) {
    return spelling(a) == spelling(b) &&
           (a.kind != Node::Constant || a.constant == b.constant);
  };
  return !hasExtras && !other.hasExtras && yields == other.yields &&
         llvm::equal(nodes, other.nodes, isSame);
}
