//===- IndexBuilder.cpp - Index arithmetic that folds constants -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IndexBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "scalpel/Analysis/IndexExpr.h"

namespace mlir::scalpel {

/// How many collapses and casts `getDim` looks through.
static constexpr unsigned kMaxDimDepth = 8;

/// Unknown unless `index` is an attribute.
static IndexExpr getStatic(OpFoldResult index) {
  auto constant = dyn_cast<Attribute>(index);
  return constant ? cast<IntegerAttr>(constant).getInt()
                  : IndexExpr::getUnknown();
}

Value IndexBuilder::getValue(OpFoldResult index) {
  return getValueOrCreateConstantIndexOp(builder, loc, index);
}

IndexBuilder::AffineInputs IndexBuilder::bind(OpFoldResult a, OpFoldResult b) {
  // Any index is a valid dim of these ops, but not a valid symbol.
  AffineInputs inputs;
  auto toExpr = [&](OpFoldResult index) {
    if (std::optional<int64_t> constant = getStatic(index).getConstant())
      return builder.getAffineConstantExpr(*constant);
    inputs.operands.push_back(cast<Value>(index));
    return builder.getAffineDimExpr(inputs.operands.size() - 1);
  };
  inputs.a = toExpr(a);
  inputs.b = toExpr(b);
  return inputs;
}

Value IndexBuilder::apply(AffineExprKind kind, OpFoldResult a, OpFoldResult b) {
  AffineInputs inputs = bind(a, b);
  auto map = AffineMap::get(inputs.operands.size(), 0,
                            getAffineBinaryOpExpr(kind, inputs.a, inputs.b));
  return affine::AffineApplyOp::create(builder, loc, map, inputs.operands);
}

OpFoldResult IndexBuilder::add(OpFoldResult a, OpFoldResult b) {
  if (std::optional<int64_t> sum = (getStatic(a) + getStatic(b)).getConstant())
    return get(*sum);
  if (getStatic(a).isZero() || getStatic(b).isZero())
    return getStatic(a).isZero() ? b : a;
  return apply(AffineExprKind::Add, a, b);
}

OpFoldResult IndexBuilder::multiply(OpFoldResult a, OpFoldResult b) {
  if (getStatic(a).isZero() || getStatic(b).getConstant() == 1)
    return a;
  if (getStatic(b).isZero() || getStatic(a).getConstant() == 1)
    return b;
  if (isa<Value>(b))
    std::swap(a, b);
  std::optional<int64_t> factor = getStatic(b).getConstant();
  if (!factor)
    return arith::MulIOp::create(builder, loc, cast<Value>(a), cast<Value>(b),
                                 arith::IntegerOverflowFlags::nsw)
        .getResult();
  if (std::optional<int64_t> product = (getStatic(a) * *factor).getConstant())
    return get(*product);
  return apply(AffineExprKind::Mul, getValue(a), b);
}

OpFoldResult IndexBuilder::min(OpFoldResult a, OpFoldResult b) {
  if (std::optional<int64_t> excess =
          (getStatic(a) - getStatic(b)).getConstant())
    return *excess < 0 ? a : b;
  AffineInputs inputs = bind(a, b);
  auto map = AffineMap::get(inputs.operands.size(), 0, {inputs.a, inputs.b},
                            builder.getContext());
  return affine::AffineMinOp::create(builder, loc, map, inputs.operands)
      .getResult();
}

OpFoldResult IndexBuilder::atLeastOne(OpFoldResult index) {
  if (isa<Attribute>(index))
    return getStatic(index).getConstant() > 0 ? index : get(1);
  return arith::MaxSIOp::create(builder, loc, cast<Value>(index),
                                getValue(get(1)))
      .getResult();
}

// A dynamic divisor takes an arith op. Affine ops count as free of traps, so
// they may be hoisted to where the divisor is 0.
OpFoldResult IndexBuilder::divide(OpFoldResult a, OpFoldResult b) {
  std::optional<int64_t> divisor = getStatic(b).getConstant();
  if (divisor == 1 || getStatic(a).isZero())
    return a;
  if (!divisor)
    return arith::DivSIOp::create(builder, loc, getValue(a), cast<Value>(b))
        .getResult();
  if (std::optional<int64_t> dividend = getStatic(a).getConstant())
    return get(*dividend / *divisor);
  return apply(AffineExprKind::FloorDiv, a, b);
}

OpFoldResult IndexBuilder::getRemainder(OpFoldResult a, OpFoldResult b) {
  std::optional<int64_t> divisor = getStatic(b).getConstant();
  if (getStatic(a).isZero())
    return a;
  if (!divisor)
    return arith::RemSIOp::create(builder, loc, getValue(a), cast<Value>(b))
        .getResult();
  if (std::optional<int64_t> dividend = getStatic(a).getConstant())
    return get(*dividend % *divisor);
  return apply(AffineExprKind::Mod, a, b);
}

OpFoldResult IndexBuilder::getDim(Value tensor, int64_t dim) {
  return getDim(tensor, dim, kMaxDimDepth);
}

OpFoldResult IndexBuilder::getDim(Value tensor, int64_t dim, unsigned depth) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (!type.isDynamicDim(dim))
    return get(type.getDimSize(dim));
  if (auto expand = tensor.getDefiningOp<tensor::ExpandShapeOp>())
    return expand.getMixedOutputShape()[dim];
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>();
      cast && depth > 0 && isa<RankedTensorType>(cast.getSource().getType()))
    return getDim(cast.getSource(), dim, depth - 1);
  if (auto collapse = tensor.getDefiningOp<tensor::CollapseShapeOp>();
      collapse && depth > 0) {
    SmallVector<ReassociationIndices, 4> groups =
        collapse.getReassociationIndices();
    OpFoldResult product = get(1);
    for (int64_t member : groups[dim])
      product = multiply(product, getDim(collapse.getSrc(), member, depth - 1));
    return product;
  }
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(tensor);
  return tensor::DimOp::create(builder, loc, tensor, dim).getResult();
}

} // namespace mlir::scalpel
