//===- Invariants.cpp - What can be computed ahead of a loop --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Invariants.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "scalpel/Analysis/Footprint.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

/// An access under more conditions than this stays.
static constexpr unsigned kMaxConditions = 8;

Invariants::Invariants(Loop loop, IndexFacts &facts,
                       std::function<bool(Value)> isWritten)
    : loop(loop), facts(facts), isWritten(std::move(isWritten)) {
  if (loop.isWhile())
    scan(*loop.getEntry(), 0);
  scan(*loop.getBody(), 1);
}

void Invariants::scan(Block &block, unsigned depth) {
  depths[&block] = depth;
  for (Operation &op : block) {
    if (std::optional<Access> access = Access::match(&op)) {
      accesses.push_back(*access);
      if (firstAssert)
        afterAssert.insert(&op);
    } else if (isa<cf::AssertOp>(op) && !firstAssert) {
      firstAssert = &op;
    } else if (isa<scf::IfOp>(op) && depth <= kMaxConditions) {
      for (Region &region : op.getRegions())
        for (Block &branch : region)
          scan(branch, depth + 1);
    }
  }
}

static bool dividesByVariable(AffineMap map) {
  bool found = false;
  map.walkExprs([&](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (!binary || expr.getKind() == AffineExprKind::Add ||
        expr.getKind() == AffineExprKind::Mul)
      return;
    auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
    found |= !divisor || divisor.getValue() <= 0;
  });
  return found;
}

bool hoist::cannotTrap(Operation *op) {
  // MLIR calls several ops speculatable that divide by an operand.
  if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return !dividesByVariable(
        op->getAttrOfType<AffineMapAttr>("map").getValue());
  if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op))
    return split.getDynamicBasis().empty();
  if (isa<arith::RemSIOp, arith::RemUIOp, arith::FloorDivSIOp>(op)) {
    APInt divisor;
    return matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
           divisor.isStrictlyPositive();
  }
  StringRef dialect = op->getName().getDialectNamespace();
  return isSpeculatable(op) &&
         (llvm::is_contained({"affine", "arith", "math", "ub", "vector"},
                             dialect) ||
          op->getNumOperands() == 0);
}

std::optional<Invariants::Dim> Invariants::resolveDim(Operation *op) const {
  if (!isa<tensor::DimOp, memref::DimOp>(op) || !isInside(op->getOperand(0)))
    return std::nullopt;
  Value shaped = shapeTwins.lookup_or(op->getOperand(0), op->getOperand(0));
  auto type = cast<ShapedType>(shaped.getType());
  std::optional<int64_t> dim = getConstantIntValue(op->getOperand(1));
  if (!dim || !type.hasRank() || *dim < 0 || *dim >= type.getRank())
    return std::nullopt;
  if (!type.isDynamicDim(*dim))
    return Dim{Builder(op).getIndexAttr(type.getDimSize(*dim)), {}};
  if (!isInside(shaped))
    return Dim{{}, shaped};
  if (!isa_and_present<tensor::ExtractSliceOp, memref::SubViewOp>(
          shaped.getDefiningOp()))
    return std::nullopt;
  auto slice = shaped.getDefiningOp<OffsetSizeAndStrideOpInterface>();
  return Dim{slice.getSizes()[type.getDynamicDimIndex(*dim)], {}};
}

SmallVector<Value> Invariants::getDependencies(Operation *op) const {
  if (std::optional<Dim> dim = resolveDim(op)) {
    if (dim->shaped)
      return {op->getOperand(1)};
    if (auto size = dyn_cast<Value>(dim->size))
      return {size};
    return {};
  }
  SmallVector<Value> values(op->getOperands());
  if (std::optional<Access> access = Access::match(op);
      access && access->inner != op)
    llvm::append_range(values, access->inner->getOperands());
  return values;
}

/// Calls `leave` on each op that `enter` admits, after those that it needs.
void Invariants::walkDependencies(ValueRange values,
                                  function_ref<bool(Operation *)> enter,
                                  function_ref<void(Operation *)> leave) const {
  SmallVector<std::pair<Operation *, bool>> pending;
  auto push = [&](ValueRange needed) {
    for (Value value : llvm::reverse(needed))
      if (isa<OpResult>(value) && isInside(value))
        pending.push_back({value.getDefiningOp(), false});
  };
  push(values);
  while (!pending.empty()) {
    auto [op, isEntered] = pending.pop_back_val();
    if (isEntered) {
      leave(op);
    } else if (enter(op)) {
      pending.push_back({op, true});
      push(getDependencies(op));
    }
  }
}

/// The mobility of `op`, given that what it depends on is invariant.
Mobility Invariants::classifyAlone(Operation *op) {
  auto freeIf = [](bool isSafe) {
    return isSafe ? Mobility::Free : Mobility::MayTrap;
  };
  if (std::optional<Access> access = Access::match(op)) {
    if (access->isWrite() ||
        (access->isOnBuffer() && isWritten(access->source->get())))
      return Mobility::Varies;
    return freeIf(isInBounds(*access, facts));
  }
  if (auto view = dyn_cast<memref::SubViewOp>(op))
    return freeIf(isInBounds(view, facts));
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op))
    return Mobility::Varies;
  if (matchPattern(op, m_Constant()))
    return Mobility::Free;
  // Where a tensor is computed decides how it bufferizes.
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    return Mobility::Varies;
  if (isa<tensor::DimOp, memref::DimOp>(op))
    return freeIf(isSpeculatable(op));
  bool readsShaped = llvm::any_of(op->getOperandTypes(),
                                  llvm::IsaPred<TensorType, BaseMemRefType>);
  return freeIf(!readsShaped && cannotTrap(op));
}

Invariants::Verdict Invariants::getVerdict(BlockArgument argument) {
  // Carried tensors are followed state by state.
  if (isa<TensorType>(argument.getType()) || !loop.getUnchangedInit(argument))
    return {Mobility::Varies, argument};
  unchanged.insert(argument);
  return {Mobility::Free, {}};
}

void Invariants::bypassUnchanged(RewriterBase &rewriter) {
  for (BlockArgument argument : unchanged)
    rewriter.replaceUsesWithIf(
        argument, loop.getUnchangedInit(argument), [&](OpOperand &use) {
          Operation *user = use.getOwner();
          return user->getParentOp() != loop.getOp() ||
                 !user->hasTrait<OpTrait::IsTerminator>();
        });
}

Invariants::Verdict Invariants::getVerdict(ValueRange values) {
  Verdict worst{Mobility::Free, {}};
  for (Value value : values) {
    if (!isInside(value))
      continue;
    Verdict verdict = isa<OpResult>(value)
                          ? verdicts.at(value.getDefiningOp())
                          : getVerdict(cast<BlockArgument>(value));
    if (verdict.mobility > worst.mobility)
      worst = {verdict.mobility, verdict.cause ? verdict.cause : value};
  }
  return worst;
}

Mobility Invariants::classify(ValueRange values) {
  walkDependencies(
      values,
      [&](Operation *op) {
        return verdicts.try_emplace(op, Verdict{Mobility::Varies, {}}).second;
      },
      [&](Operation *op) {
        Verdict verdict = getVerdict(getDependencies(op));
        if (verdict.mobility != Mobility::Varies)
          verdict = {std::max(verdict.mobility, classifyAlone(op)), {}};
        verdicts[op] = verdict;
      });
  return getVerdict(values).mobility;
}

Refusal Invariants::explainVariance(ValueRange values) {
  Value cause = getVerdict(values).cause;
  if (Operation *op = cause.getDefiningOp())
    return {op, "it depends on this {0}, which cannot leave the loop",
            op->getName()};
  unsigned position = cast<BlockArgument>(cause).getArgNumber();
  if (position == 0 && !loop.isWhile())
    return {loop.getOp(), "it depends on the induction variable of this loop"};
  return {loop.getOp(),
          "it depends on value #{0} of those that this loop carries",
          position - !loop.isWhile()};
}

void Invariants::moveOut(RewriterBase &rewriter, ValueRange values,
                         Mobility worst, SmallVectorImpl<Operation *> &unused) {
  rewriter.setInsertionPoint(loop.getOp());
  auto enter = [&](Operation *op) {
    return isOwn(op->getBlock()) && !leftBehind.contains(op);
  };
  walkDependencies(values, enter, [&](Operation *op) {
    std::optional<Dim> dim = resolveDim(op);
    if (dim && dim->size) {
      rewriter.replaceAllUsesWith(
          op->getResult(0),
          getValueOrCreateConstantIndexOp(rewriter, op->getLoc(), dim->size));
      leftBehind.insert(op);
      unused.push_back(op);
      return;
    }
    if (dim)
      rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, dim->shaped); });
    if (verdicts.at(op).mobility <= worst)
      rewriter.moveOpBefore(op, loop.getOp());
    else
      leftBehind.insert(op);
  });
}

void Invariants::cloneRest(OpBuilder &builder, ValueRange values,
                           IRMapping &copies) {
  walkDependencies(
      values, [&](Operation *op) { return !copies.contains(op); },
      [&](Operation *op) { builder.clone(*op, copies); });
}
