//===- Loop.cpp - One view of the three kinds of loop ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Loop.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "scalpel/Analysis/IndexFacts.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

bool Loop::classof(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp, scf::WhileOp>(op);
}

MutableOperandRange Loop::getInits() const {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return loop.getInitArgsMutable();
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return loop.getInitsMutable();
  return MutableOperandRange(op);
}

Block::BlockArgListType Loop::getIterArgs() const {
  return getEntry()->getArguments().drop_front(isWhile() ? 0 : 1);
}

OperandRange Loop::getYielded() const {
  return getBody()->back().getOperands();
}

OperandRange Loop::getForwarded() const {
  return getEntry()->back().getOperands().drop_front(isWhile() ? 1 : 0);
}

Value Loop::getUnchangedInit(BlockArgument argument) const {
  // The position of `value` among the iter_args, which it may reach the body of
  // an `scf.while` from.
  auto findIterArg = [&](Value value) -> std::optional<unsigned> {
    auto found = dyn_cast<BlockArgument>(value);
    if (found && isWhile() && found.getOwner() == getBody())
      found = dyn_cast<BlockArgument>(getForwarded()[found.getArgNumber()]);
    if (!found || found.getOwner() != getEntry() ||
        (!isWhile() && found.getArgNumber() == 0))
      return std::nullopt;
    return found.getArgNumber() - !isWhile();
  };
  std::optional<unsigned> iterArg = findIterArg(argument);
  if (!iterArg || findIterArg(getYielded()[*iterArg]) != iterArg)
    return {};
  return getInits()[*iterArg].get();
}

static bool isProvenToRun(scf::ForOp loop, IndexFacts &facts) {
  // The usual `0 to %n` is not worth setting the analysis up for.
  Value end = loop.getUpperBound();
  if (isa<BlockArgument>(end) &&
      isa<func::FuncOp>(end.getParentBlock()->getParentOp()) &&
      loop.getLowerBound().getDefiningOp<arith::ConstantOp>())
    return false;
  IndexExpr lower = facts.getExpr(loop.getLowerBound());
  IndexExpr upper = facts.getExpr(end);
  return facts.getAlgebra().isAtMost(lower + 1, upper) &&
         (!loop.getUnsignedCmp() || facts.getAlgebra().isAtMost(0, lower));
}

static bool isProvenToRun(affine::AffineForOp loop, IndexFacts &facts) {
  for (const IndexExpr &lower :
       facts.evaluate(loop.getLowerBoundMap(), loop.getLowerBoundOperands()))
    for (const IndexExpr &upper :
         facts.evaluate(loop.getUpperBoundMap(), loop.getUpperBoundOperands()))
      if (!facts.getAlgebra().isAtMost(lower + 1, upper))
        return false;
  return true;
}

/// Recognizes a first test that compares two constants.
static bool isProvenToRun(scf::WhileOp loop) {
  auto getFirstValue = [&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    bool isCarried = argument && argument.getOwner() == loop.getBeforeBody();
    return isCarried ? loop.getInits()[argument.getArgNumber()] : value;
  };
  Value condition = getFirstValue(loop.getConditionOp().getCondition());
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  APInt lhs, rhs;
  if (!compare)
    return matchPattern(condition, m_One());
  bool isInLoop = compare->getBlock() == loop.getBeforeBody();
  return isInLoop &&
         matchPattern(getFirstValue(compare.getLhs()), m_ConstantInt(&lhs)) &&
         matchPattern(getFirstValue(compare.getRhs()), m_ConstantInt(&rhs)) &&
         arith::applyCmpPredicate(compare.getPredicate(), lhs, rhs);
}

bool Loop::isProvenToRun(IndexFacts &facts) const {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return ::isProvenToRun(loop, facts);
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return ::isProvenToRun(loop, facts);
  return ::isProvenToRun(cast<scf::WhileOp>(op));
}

bool Loop::canPredictStart() const {
  // The first test of an `scf.while` is run once more, ahead of the loop.
  return !isWhile() || llvm::all_of(*getEntry(), [](Operation &step) {
    return (step.getNumRegions() == 0 || isa<vector::MaskOp>(step)) &&
           (isMemoryEffectFree(&step) ||
            hasSingleEffect<MemoryEffects::Read>(&step));
  });
}

static arith::CmpIPredicate getLess(Operation *op) {
  auto loop = dyn_cast<scf::ForOp>(op);
  return loop && loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                       : arith::CmpIPredicate::slt;
}

template <typename MinOrMaxOp>
static Value buildBound(OpBuilder &builder, Location loc, AffineMap map,
                        ValueRange operands) {
  if (map.isSingleConstant())
    return arith::ConstantIndexOp::create(builder, loc,
                                          map.getSingleConstantResult());
  return builder.createOrFold<MinOrMaxOp>(loc, map, operands);
}

Loop::Start Loop::buildStart(OpBuilder &builder,
                             SmallVectorImpl<Operation *> &unused) const {
  OperandRange inits = getInits();
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    IRMapping first;
    first.map(getIterArgs(), inits);
    for (Operation &step : getEntry()->without_terminator())
      unused.push_back(builder.clone(step, first));
    return {first.lookupOrDefault(loop.getConditionOp().getCondition()),
            llvm::map_to_vector(getForwarded(), [&](Value value) {
              return first.lookupOrDefault(value);
            })};
  }
  Location loc = op->getLoc();
  Value lower, upper;
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    lower = buildBound<affine::AffineMaxOp>(
        builder, loc, loop.getLowerBoundMap(), loop.getLowerBoundOperands());
    upper = buildBound<affine::AffineMinOp>(
        builder, loc, loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  } else {
    lower = cast<scf::ForOp>(op).getLowerBound();
    upper = cast<scf::ForOp>(op).getUpperBound();
  }
  return {arith::CmpIOp::create(builder, loc, getLess(op), lower, upper),
          inits};
}

bool Loop::startsOn(Value condition) const {
  auto loop = dyn_cast<scf::ForOp>(op);
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  return loop && compare && compare.getPredicate() == getLess(op) &&
         compare.getLhs() == loop.getLowerBound() &&
         compare.getRhs() == loop.getUpperBound();
}

Operation *hoist::rebuildWithResults(RewriterBase &rewriter, Operation *op,
                                     TypeRange types) {
  rewriter.setInsertionPoint(op);
  Operation *rebuilt = rewriter.insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        /*successors=*/{}, op->getNumRegions()));
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), rebuilt->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  return rebuilt;
}
