//===- BoundsTest.cpp - Tests at run time that a read is safe -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cell.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

/// From the first index of `span` to just past its last, if that is a constant.
static std::optional<int64_t> getExtent(const Span &span) {
  std::optional<int64_t> size = span.size.getConstant(),
                         stride = span.stride.getConstant();
  if (!size || !stride || *size < 1 || *stride < 1)
    return std::nullopt;
  return ((span.size - 1) * *stride + 1).getConstant();
}

LogicalResult hoist::planBoundsTest(Cell &cell, IndexFacts &facts) {
  // A mask makes some reads out of bounds valid, and a map may divide by 0.
  AffineMap map = cell.read.getIndexMap();
  if (cell.read.getMask() ||
      (map && !llvm::all_of(map.getResults(), [](AffineExpr expr) {
         return expr.isPureAffine();
       })))
    return failure();
  for (const Span &span : getOwnSubset(cell.read, facts)) {
    std::optional<int64_t> extent = getExtent(span);
    if (!extent)
      return failure();
    bool mayOverrun = span.vectorDim >= 0 &&
                      llvm::is_contained(cell.overrunDims,
                                         static_cast<unsigned>(span.vectorDim));
    cell.testedExtents.push_back(mayOverrun ? 0 : *extent);
  }
  return success();
}

static Value buildOffset(OpBuilder &builder, const Access &read, unsigned dim) {
  Location loc = read.op->getLoc();
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(read.inner))
    return getValueOrCreateConstantIndexOp(builder, loc,
                                           slice.getMixedOffsets()[dim]);
  if (AffineMap map = read.getIndexMap())
    return affine::AffineApplyOp::create(builder, loc, map.getSubMap(dim),
                                         read.getIndices());
  return read.getIndices()[dim];
}

static Value buildDim(OpBuilder &builder, Location loc, Value shaped,
                      unsigned dim) {
  if (isa<MemRefType>(shaped.getType()))
    return memref::DimOp::create(builder, loc, shaped, dim);
  return tensor::DimOp::create(builder, loc, shaped, dim);
}

Value hoist::buildBoundsTest(OpBuilder &builder, const Cell &cell,
                             Value source) {
  Location loc = cell.read.op->getLoc();
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, loc, value);
  };
  Value all;
  auto require = [&](Value low, Value high) {
    Value holds = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::sle,
                                        low, high);
    all = all ? arith::AndIOp::create(builder, loc, all, holds) : holds;
  };
  for (auto [dim, extent] : llvm::enumerate(cell.testedExtents)) {
    Value offset = buildOffset(builder, cell.read, dim);
    require(constant(0), offset);
    if (extent == 0)
      continue;
    Value end = buildDim(builder, loc, source, dim);
    require(offset, arith::SubIOp::create(builder, loc, end, constant(extent)));
  }
  return all;
}
