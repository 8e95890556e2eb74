//===- Scalarizer.cpp - Moves between a tensor and its elements -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scalarizer.h"

#include "Convertible.h"
#include "IterationSpace.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::scalpel;

Value IndexConstants::get(int64_t index) {
  Value &constant = constants[index];
  if (!constant) {
    constant = arith::ConstantIndexOp::create(scalarizer.rewriter, loc, index);
    scalarizer.release(constant.getDefiningOp());
  }
  return constant;
}

static Operation *createConstant(OpBuilder &builder, Location loc, Type type,
                                 Attribute value) {
  if (auto poison = dyn_cast<ub::PoisonAttrInterface>(value))
    return ub::PoisonOp::create(builder, loc, type, poison);
  if (auto parts = dyn_cast<ArrayAttr>(value))
    return complex::ConstantOp::create(builder, loc, type, parts);
  return arith::ConstantOp::create(builder, loc, cast<TypedAttr>(value));
}

Elements Scalarizer::unpack(Value tensor) {
  Operation *def = tensor.getDefiningOp();
  if (isa_and_nonnull<tensor::FromElementsOp>(def))
    return Elements(def->getOperands());

  auto type = cast<RankedTensorType>(tensor.getType());
  Location loc = tensor.getLoc();
  Elements elements;
  if (auto splat = dyn_cast_or_null<tensor::SplatOp>(def)) {
    elements.push_back(splat.getInput());
  } else if (def && isLiteral(def)) {
    for (Attribute value : getLiteralElements(def)) {
      Operation *constant =
          createConstant(rewriter, loc, type.getElementType(), value);
      if (def->getPropertiesStorageSize() > 0)
        constant->setDiscardableAttrs(def->getRawDictionaryAttrs());
      elements.push_back(constant->getResult(0));
    }
  }
  if (!elements.empty()) {
    elements.resize(type.getNumElements(), elements.front());
    return elements;
  }

  IndexConstants constants(*this, loc);
  SmallVector<int64_t> point(type.getRank());
  do {
    SmallVector<Value> indices = llvm::map_to_vector(
        point, [&](int64_t index) { return constants.get(index); });
    elements.push_back(tensor::ExtractOp::create(
        rewriter, loc, type.getElementType(), tensor, indices));
  } while (advance(point, type.getShape()));
  return elements;
}

Value Scalarizer::pack(Location loc, Type type, ValueRange elements) {
  Operation *op = tensor::FromElementsOp::create(rewriter, loc, type, elements);
  adopt(op);
  release(op);
  return op->getResult(0);
}

void Scalarizer::release(Operation *op) {
  if (op && released.insert(op).second)
    releaseOrder.push_back(op);
}

void Scalarizer::releaseOperands(Operation *op) {
  for (Value operand : op->getOperands())
    release(operand.getDefiningOp());
}

void Scalarizer::replace(Operation *op, ValueRange values) {
  releaseOperands(op);
  released.erase(op);
  rewriter.replaceOp(op, values);
}

void Scalarizer::dropIfSpent(Operation *op) {
  if (!packs.contains(op) || !op->use_empty())
    return;
  releaseOperands(op);
  released.erase(op);
  packs.erase(op);
  rewriter.eraseOp(op);
}

/// Control flow stays even if it is dead: it may be a target, or never end.
static bool isErasable(Operation *op) {
  return op->use_empty() &&
         (op->getNumRegions() == 0 || isa<linalg::LinalgOp>(op)) &&
         (isa<tensor::FromElementsOp, bufferization::AllocTensorOp>(op) ||
          wouldOpBeTriviallyDead(op));
}

/// Erases the dead ops of `worklist`, and then what only they used, as far as
/// that is under `scope`. A null scope is everything.
void Scalarizer::sweep(SmallVectorImpl<Operation *> &worklist,
                       Operation *scope) {
  while (!worklist.empty()) {
    Operation *op = worklist.pop_back_val();
    if (!released.contains(op) || !isErasable(op))
      continue;
    loops.forget(op);
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands()) {
        Operation *def = operand.getDefiningOp();
        if (!def || (nested != op && op->isAncestor(def)))
          continue;
        release(def);
        if (!scope || scope->isProperAncestor(def))
          worklist.push_back(def);
      }
      released.erase(nested);
      packs.erase(nested);
    });
    rewriter.eraseOp(op);
  }
}

void Scalarizer::sweepInside(Operation *op) {
  SmallVector<Operation *> worklist;
  for (Region &region : op->getRegions())
    region.walk([&](Operation *nested) { worklist.push_back(nested); });
  sweep(worklist, op);
}

/// Moves `pack` before each loop that none of its scalars comes from.
void Scalarizer::hoist(Operation *pack) {
  auto isMadeIn = [&](auto &&contains) {
    return llvm::any_of(pack->getOperands(), [&](Value scalar) {
      return contains(scalar.getParentBlock()) || isDefinedByTerminator(scalar);
    });
  };
  while (!isMadeIn([&](Block *block) { return block == pack->getBlock(); })) {
    const LoopNest::Loop *loop = loops.getLoop(pack->getBlock());
    if (!loop || (loop->isCycle && !loop->dominator) ||
        isMadeIn([&](Block *block) { return loops.contains(loop, block); }))
      return;
    // A cycle's dominator may be in another cycle, which would be no gain.
    if (loop->isCycle &&
        LoopNest::getDepth(loops.getLoop(loop->dominator)) >= loop->depth)
      return;
    rewriter.moveOpBefore(pack, loop->isCycle ? &loop->dominator->back()
                                              : loop->header->getParentOp());
  }
}

/// Moves `pack` behind the cycles that none of its users is in.
void Scalarizer::sink(Operation *pack) {
  llvm::SmallMapVector<Block *, SmallVector<OpOperand *>, 2> usesByBlock;
  for (OpOperand &use : pack->getUses()) {
    Block *block =
        loops.getShallowestBlock(pack->getBlock(), use.getOwner()->getBlock());
    if (block == pack->getBlock())
      return;
    usesByBlock[block].push_back(&use);
  }
  for (auto &[block, uses] : usesByBlock) {
    if (block == usesByBlock.back().first)
      return rewriter.moveOpBefore(pack, block, block->begin());
    rewriter.setInsertionPointToStart(block);
    Value copy = rewriter.clone(*pack)->getResult(0);
    for (OpOperand *use : uses)
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(copy); });
  }
}

void Scalarizer::finish() {
  SmallVector<Operation *> worklist = releaseOrder;
  sweep(worklist, /*scope=*/nullptr);
  SmallVector<Operation *> crossings;
  for (Operation *op : releaseOrder)
    if (packs.erase(op))
      crossings.push_back(op);
  for (Operation *pack : crossings) {
    hoist(pack);
    sink(pack);
  }
}
