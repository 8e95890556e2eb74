//===- IndexBuilder.cpp - Index arithmetic that folds constants -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IndexBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "scalpel/Analysis/IndexExpr.h"

namespace mlir::scalpel {

/// How many collapses and casts `getDim` looks through.
static constexpr unsigned kMaxDimDepth = 8;

/// For arithmetic that is checked for overflow. Unknown for a value.
static IndexExpr toExpr(Index index) {
  return index.value ? IndexExpr::getUnknown() : index.constant;
}

Value IndexBuilder::getValue(Index index) {
  if (index.value)
    return index.value;
  return arith::ConstantIndexOp::create(builder, loc, index.constant);
}

IndexBuilder::AffineInputs IndexBuilder::bind(Index a, Index b) {
  // Any index is a valid dim of these ops, but not a valid symbol.
  AffineInputs inputs;
  auto toAffine = [&](Index index) {
    if (!index.value)
      return builder.getAffineConstantExpr(index.constant);
    inputs.operands.push_back(index.value);
    return builder.getAffineDimExpr(inputs.operands.size() - 1);
  };
  inputs.a = toAffine(a);
  inputs.b = toAffine(b);
  return inputs;
}

Value IndexBuilder::apply(AffineExprKind kind, Index a, Index b) {
  AffineInputs inputs = bind(a, b);
  auto map = AffineMap::get(inputs.operands.size(), 0,
                            getAffineBinaryOpExpr(kind, inputs.a, inputs.b));
  return affine::AffineApplyOp::create(builder, loc, map, inputs.operands);
}

Index IndexBuilder::add(Index a, Index b) {
  if (a.is(0) || b.is(0))
    return a.is(0) ? b : a;
  if (std::optional<int64_t> sum = (toExpr(a) + toExpr(b)).getConstant())
    return *sum;
  return apply(AffineExprKind::Add, a, b);
}

Index IndexBuilder::multiply(Index a, Index b) {
  if (a.is(0) || b.is(1))
    return a;
  if (b.is(0) || a.is(1))
    return b;
  if (b.value)
    std::swap(a, b);
  if (b.value)
    return arith::MulIOp::create(builder, loc, a.value, b.value,
                                 arith::IntegerOverflowFlags::nsw)
        .getResult();
  if (std::optional<int64_t> product = (toExpr(a) * b.constant).getConstant())
    return *product;
  return apply(AffineExprKind::Mul, getValue(a), b);
}

Index IndexBuilder::min(Index a, Index b) {
  if (!a.value && !b.value)
    return std::min(a.constant, b.constant);
  AffineInputs inputs = bind(a, b);
  auto map = AffineMap::get(inputs.operands.size(), 0, {inputs.a, inputs.b},
                            builder.getContext());
  return affine::AffineMinOp::create(builder, loc, map, inputs.operands)
      .getResult();
}

Index IndexBuilder::atLeastOne(Index index) {
  if (!index.value)
    return std::max<int64_t>(index.constant, 1);
  return arith::MaxSIOp::create(builder, loc, index.value, getValue(1))
      .getResult();
}

// A dynamic divisor takes an arith op. Affine ops count as free of traps, so
// they may be hoisted to where the divisor is 0.
Index IndexBuilder::divide(Index a, Index b) {
  if (a.is(0) || b.is(1))
    return a;
  if (b.value)
    return arith::DivSIOp::create(builder, loc, getValue(a), b.value)
        .getResult();
  if (a.value)
    return apply(AffineExprKind::FloorDiv, a, b);
  return a.constant / b.constant;
}

Index IndexBuilder::getRemainder(Index a, Index b) {
  if (a.is(0))
    return a;
  if (b.value)
    return arith::RemSIOp::create(builder, loc, getValue(a), b.value)
        .getResult();
  if (a.value)
    return apply(AffineExprKind::Mod, a, b);
  return a.constant % b.constant;
}

Index IndexBuilder::getDim(Value tensor, int64_t dim, unsigned depth) {
  int64_t size = cast<RankedTensorType>(tensor.getType()).getShape()[dim];
  if (ShapedType::isStatic(size))
    return size;
  if (auto expand = tensor.getDefiningOp<tensor::ExpandShapeOp>()) {
    OpFoldResult given = expand.getMixedOutputShape()[dim];
    return isa<Value>(given) ? Index(cast<Value>(given))
                             : Index(expand.getStaticOutputShape()[dim]);
  }
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>();
      cast && depth < kMaxDimDepth &&
      isa<RankedTensorType>(cast.getSource().getType()))
    return getDim(cast.getSource(), dim, depth + 1);
  if (auto collapse = tensor.getDefiningOp<tensor::CollapseShapeOp>();
      collapse && depth < kMaxDimDepth) {
    SmallVector<ReassociationIndices, 4> groups =
        collapse.getReassociationIndices();
    Index product = 1;
    for (int64_t member : groups[dim])
      product = multiply(product, getDim(collapse.getSrc(), member, depth + 1));
    return product;
  }
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(tensor);
  return tensor::DimOp::create(builder, loc, tensor, dim).getResult();
}

} // namespace mlir::scalpel
