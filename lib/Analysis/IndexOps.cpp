//===- IndexOps.cpp - The ops that compute an index -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexFacts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

namespace mlir::scalpel {

static unsigned getWidth(Value value) {
  Type type = value.getType();
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

static bool isTracked(Value value) {
  return value.getType().isIntOrIndex() && getWidth(value) >= 1 &&
         getWidth(value) <= 64;
}

static Interval getSignedRange(Value value) {
  return Interval::ofSigned(getWidth(value));
}

/// Two to the power of `amount`, if a shift by it is defined and that fits.
static IndexExpr getPowerOfTwo(const IndexExpr &amount, unsigned width) {
  std::optional<int64_t> bits = amount.getConstant();
  if (!bits || *bits < 0 || *bits >= std::min(width, 63U))
    return IndexExpr::getUnknown();
  return int64_t(1) << *bits;
}

IndexFacts::Fact IndexFacts::getFact(Value value) {
  APInt constant;
  if (!isTracked(value))
    return {IndexExpr::getUnknown(), {}};
  if (auto found = values.find(value); found != values.end())
    return found->second;
  if (matchPattern(value, m_ConstantInt(&constant)) &&
      constant.getSExtValue() != INT64_MIN)
    return makeFact(constant.getSExtValue());
  return require(value) ? values.at(value) : Fact{IndexExpr::getUnknown(), {}};
}

void IndexFacts::cacheFact(Value value, Fact fact) {
  if (postponed)
    return;
  if (fact.expr.isUnknown())
    fact = makeFact(algebra.makeVariable(getSignedRange(value)));
  values.try_emplace(value, std::move(fact));
}

/// `expr` is the value of an index, so it fits one.
IndexFacts::Fact IndexFacts::makeFact(const IndexExpr &expr) {
  IndexExpr plain = algebra.unwrap(expr);
  if ((plain - expr).isZero())
    return {expr, algebra.getRange(expr).intersect(Interval::ofSigned(64))};
  return {expr, algebra.getRange(plain)};
}

IndexFacts::Fact IndexFacts::readValue(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value))
    return makeFact(readInduction(argument));
  Operation *op = value.getDefiningOp();
  if (auto dim = dyn_cast<ShapedDimOpInterface>(op)) {
    std::optional<int64_t> position = getExpr(dim.getDimension()).getConstant();
    return makeFact(position ? getDim(dim.getShapedValue(), *position)
                             : algebra.makeVariable({0, INT64_MAX}));
  }
  if (isa_and_nonnull<affine::AffineDialect>(op->getDialect()))
    return makeFact(readAffineOp(cast<OpResult>(value)));
  if (!isa_and_nonnull<arith::ArithDialect>(op->getDialect()) ||
      op->getNumResults() != 1 || !llvm::all_of(op->getOperands(), isTracked))
    return makeFact(IndexExpr::getUnknown());

  Fact fact =
      isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp>(op)
          ? readWrappingOp(op)
          : makeFact(readArithOp(op));
  if (!fact.expr.isUnknown())
    return fact;
  SmallVector<IndexExpr, 2> operands;
  SmallVector<const void *> name = {
      op->getName().getAsOpaquePointer(),
      op->getAttrDictionary().getAsOpaquePointer(),
      value.getType().getAsOpaquePointer()};
  for (Value operand : op->getOperands()) {
    operands.push_back(getExpr(operand));
    name.push_back(operand.getType().getAsOpaquePointer());
  }
  return makeFact(algebra.apply(name, operands, getSignedRange(value)));
}

//===----------------------------------------------------------------------===//
// Arith
//===----------------------------------------------------------------------===//

IndexFacts::Fact IndexFacts::readWrappingOp(Operation *op) {
  Value result = op->getResult(0);
  Fact a = getFact(op->getOperand(0)), b = getFact(op->getOperand(1));
  if (isa<arith::ShLIOp>(op))
    b = makeFact(getPowerOfTwo(b.expr, getWidth(result)));
  auto combine = [&](Interval x, Interval y) {
    if (isa<arith::AddIOp, arith::SubIOp>(op))
      return isa<arith::AddIOp>(op) ? x + y : x - y;
    return x * y;
  };
  IndexExpr exact = isa<arith::AddIOp>(op)   ? a.expr + b.expr
                    : isa<arith::SubIOp>(op) ? a.expr - b.expr
                                             : algebra.multiply(a.expr, b.expr);

  Interval fits = getSignedRange(result);
  Interval ofA = algebra.getRange(a.expr).intersect(fits);
  Interval ofB = isa<arith::ShLIOp>(op)
                     ? b.unwrapped
                     : algebra.getRange(b.expr).intersect(fits);
  auto flags = cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  if (flags.hasNoSignedWrap() || fits.contains(combine(ofA, ofB)))
    return makeFact(exact);
  if (isa<arith::MulIOp>(op) && getWidth(result) == 64 &&
      (isWithinShape(a.expr, b.expr) || isWithinShape(b.expr, a.expr)))
    return makeFact(exact);

  // Without unsigned overflow, what is at least doubled has no sign bit.
  Interval unsignedRange = Interval::ofUnsigned(getWidth(result));
  bool isScaled =
      !isa<arith::AddIOp, arith::SubIOp>(op) && std::max(ofA.low, ofB.low) >= 2;
  Fact fact = makeFact(algebra.wrap(exact, fits));
  IndexExpr plain = algebra.unwrap(fact.expr);
  if (flags.hasNoUnsignedWrap() && isScaled && (plain - exact).isZero())
    fact.unwrapped = fact.unwrapped.intersect(unsignedRange);

  // The operands may know their own ranges better than their atoms do.
  IndexExpr plainA = algebra.unwrap(a.expr), plainB = algebra.unwrap(b.expr);
  bool isSum = isa<arith::AddIOp, arith::SubIOp>(op);
  if (!isSum ||
      !(plain - plainA - plainB * (isa<arith::AddIOp>(op) ? 1 : -1)).isZero())
    return fact;
  fact.unwrapped = fact.unwrapped.intersect(combine(a.unwrapped, b.unwrapped));
  if (flags.hasNoUnsignedWrap() && unsignedRange.contains(a.unwrapped) &&
      unsignedRange.contains(b.unwrapped))
    fact.unwrapped = fact.unwrapped.intersect(unsignedRange);
  return fact;
}

IndexExpr IndexFacts::getUnsigned(Value value) {
  Fact fact = getFact(value);
  if (fact.unwrapped.low >= 0 && fact.unwrapped.high <= INT64_MAX)
    return algebra.unwrap(fact.expr);
  return algebra.wrap(fact.expr, Interval::ofUnsigned(getWidth(value)));
}

/// The result of `op` as an unsigned number.
IndexExpr IndexFacts::readUnsignedOp(Operation *op) {
  IndexExpr a = getUnsigned(op->getOperand(0));
  if (isa<arith::ExtUIOp, arith::IndexCastUIOp>(op))
    return a;
  IndexExpr b = getUnsigned(op->getOperand(1));
  if (isa<arith::MinUIOp>(op))
    return algebra.min({a, b});
  if (isa<arith::MaxUIOp>(op))
    return algebra.max({a, b});
  if (isa<arith::ShRUIOp>(op))
    b = getPowerOfTwo(b, getWidth(op->getResult(0)));
  if (isa<arith::CeilDivUIOp>(op))
    a = a + b - 1;
  IndexAlgebra::Division division = algebra.divide(a, b);
  return isa<arith::RemUIOp>(op) ? division.remainder : division.quotient;
}

IndexExpr IndexFacts::readSignedDivision(Operation *op) {
  IndexExpr a = getExpr(op->getOperand(0)), b = getExpr(op->getOperand(1));
  if (isa<arith::ShRSIOp>(op))
    b = getPowerOfTwo(b, getWidth(op->getResult(0)));
  if (b.isZero() || !algebra.isAtMost(0, b))
    return IndexExpr::getUnknown();
  if (isa<arith::FloorDivSIOp, arith::ShRSIOp>(op))
    return algebra.divide(a, b).quotient;
  if (isa<arith::CeilDivSIOp>(op))
    return algebra.divide(a + b - 1, b).quotient;
  std::optional<int64_t> constant = b.getConstant();
  IndexAlgebra::Division division =
      constant ? algebra.divideTowardsZero(a, *constant) : algebra.divide(a, b);
  if (!constant && !division.remainder.isZero() && !algebra.isAtMost(0, a))
    return IndexExpr::getUnknown();
  return isa<arith::RemSIOp>(op) ? division.remainder : division.quotient;
}

/// An `arith.andi` that keeps or clears the low bits.
IndexExpr IndexFacts::readMask(Operation *op) {
  IndexExpr value = getExpr(op->getOperand(0));
  IndexExpr other = getExpr(op->getOperand(1));
  if (value.getConstant())
    std::swap(value, other);
  std::optional<int64_t> mask = other.getConstant();
  if (!mask || *mask == INT64_MAX)
    return IndexExpr::getUnknown();
  if (*mask >= 0 && llvm::isPowerOf2_64(*mask + 1))
    return algebra.divide(value, *mask + 1).remainder;
  if (*mask < 0 && llvm::isPowerOf2_64(-*mask))
    return algebra.divide(value, -*mask).quotient * -*mask;
  return algebra.apply({op->getName().getAsOpaquePointer()}, {value, other},
                       *mask < 0 ? Interval::ofSigned(64) : Interval{0, *mask},
                       {*mask & -*mask, 0});
}

/// An `arith.ori` or `arith.xori` that fills in low bits which are 0, and so
/// adds.
IndexExpr IndexFacts::readBitFill(Operation *op) {
  IndexExpr a = getExpr(op->getOperand(0)), b = getExpr(op->getOperand(1));
  auto fitsBelow = [&](const IndexExpr &low, const IndexExpr &high) {
    int64_t divisor = algebra.getCongruence(high).getDivisor();
    return algebra.isAtMost(0, low) &&
           algebra.isAtMost(low + 1, divisor & -divisor);
  };
  return fitsBelow(a, b) || fitsBelow(b, a) ? a + b : IndexExpr::getUnknown();
}

IndexExpr IndexFacts::readArithOp(Operation *op) {
  Interval fits = getSignedRange(op->getResult(0));
  if (isa<arith::DivUIOp, arith::CeilDivUIOp, arith::RemUIOp, arith::ShRUIOp,
          arith::MinUIOp, arith::MaxUIOp, arith::ExtUIOp, arith::IndexCastUIOp>(
          op))
    return algebra.wrap(readUnsignedOp(op), fits);
  if (isa<arith::DivSIOp, arith::FloorDivSIOp, arith::CeilDivSIOp,
          arith::RemSIOp, arith::ShRSIOp>(op))
    return readSignedDivision(op);
  if (isa<arith::AndIOp>(op))
    return readMask(op);
  if (isa<arith::OrIOp, arith::XOrIOp>(op))
    return readBitFill(op);

  SmallVector<IndexExpr, 3> operands;
  for (Value operand : op->getOperands())
    operands.push_back(getExpr(operand));
  if (isa<arith::IndexCastOp, arith::ExtSIOp, arith::TruncIOp>(op))
    return fits.contains(getSignedRange(op->getOperand(0)))
               ? operands[0]
               : algebra.wrap(operands[0], fits);
  if (isa<arith::MinSIOp>(op))
    return algebra.min(operands);
  if (isa<arith::MaxSIOp>(op))
    return algebra.max(operands);
  if (isa<arith::SelectOp>(op))
    return algebra.select(operands[0], operands[1], operands[2]);
  return IndexExpr::getUnknown();
}

//===----------------------------------------------------------------------===//
// Affine ops and loops
//===----------------------------------------------------------------------===//

IndexExpr IndexFacts::evaluate(AffineExpr expr, unsigned numDims,
                               ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getExpr(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getExpr(operands[numDims + symbol.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  IndexExpr a = evaluate(binary.getLHS(), numDims, operands);
  IndexExpr b = evaluate(binary.getRHS(), numDims, operands);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return a + b;
  case AffineExprKind::Mul:
    return algebra.multiply(a, b);
  case AffineExprKind::Mod:
    return algebra.divide(a, b).remainder;
  case AffineExprKind::CeilDiv:
    return algebra.divide(a + b - 1, b).quotient;
  default:
    return algebra.divide(a, b).quotient;
  }
}

SmallVector<IndexExpr, 2> IndexFacts::evaluate(AffineMap map,
                                               ValueRange operands) {
  SmallVector<IndexExpr, 2> results;
  for (AffineExpr expr : map.getResults())
    results.push_back(evaluate(expr, map.getNumDims(), operands));
  return results;
}

IndexExpr IndexFacts::readAffineOp(OpResult result) {
  Operation *op = result.getOwner();
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return evaluate(apply.getMap(), op->getOperands()).front();
  if (auto min = dyn_cast<affine::AffineMinOp>(op))
    return algebra.min(evaluate(min.getMap(), op->getOperands()));
  if (auto max = dyn_cast<affine::AffineMaxOp>(op))
    return algebra.max(evaluate(max.getMap(), op->getOperands()));
  if (auto join = dyn_cast<affine::AffineLinearizeIndexOp>(op)) {
    IndexExpr sum;
    for (auto [index, base] :
         llvm::zip_equal(join.getMultiIndex(), join.getPaddedBasis())) {
      if (!sum.isZero())
        sum = algebra.multiply(sum, getExpr(base));
      sum = sum + getExpr(index);
    }
    return sum;
  }
  if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op)) {
    SmallVector<OpFoldResult> basis = split.getPaddedBasis();
    unsigned position = result.getResultNumber();
    IndexExpr index = getExpr(split.getLinearIndex());
    for (OpFoldResult base :
         llvm::reverse(llvm::drop_begin(basis, position + 1)))
      index = algebra.divide(index, getExpr(base)).quotient;
    if (position == 0)
      return index;
    return algebra.divide(index, getExpr(basis[position])).remainder;
  }
  return IndexExpr::getUnknown();
}

IndexExpr IndexFacts::readInduction(BlockArgument argument) {
  Operation *op = argument.getOwner()->getParentOp();
  unsigned position = argument.getArgNumber();
  if (auto loop = dyn_cast_or_null<affine::AffineForOp>(op);
      loop && position == 0) {
    IndexExpr start = algebra.max(
        evaluate(loop.getLowerBoundMap(), loop.getLowerBoundOperands()));
    IndexExpr end = algebra.min(
        evaluate(loop.getUpperBoundMap(), loop.getUpperBoundOperands()));
    return algebra.makeInduction(start, end, loop.getStepAsInt());
  }
  if (!isa_and_nonnull<scf::ForOp, scf::ForallOp, scf::ParallelOp>(op))
    return IndexExpr::getUnknown();
  auto loop = cast<LoopLikeOpInterface>(op);
  SmallVector<OpFoldResult> steps = *loop.getLoopSteps();
  if (position >= steps.size())
    return IndexExpr::getUnknown();
  IndexExpr start = getExpr((*loop.getLoopLowerBounds())[position]);
  IndexExpr end = getExpr((*loop.getLoopUpperBounds())[position]);
  IndexExpr step = getExpr(steps[position]);
  auto forOp = dyn_cast<scf::ForOp>(op);
  if (forOp && forOp.getUnsignedCmp() &&
      !(algebra.isAtMost(0, start) && algebra.isAtMost(0, end) &&
        algebra.isAtMost(0, step)))
    return IndexExpr::getUnknown();
  return algebra.makeInduction(start, end,
                               getExprIfNonNegative(steps[position]));
}

} // namespace mlir::scalpel
