//===- IterationSpace.cpp - The iterations of a small linalg op -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IterationSpace.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "scalpel/Analysis/LinalgAttributes.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::scalpel;

bool scalpel::advance(MutableArrayRef<int64_t> point, ArrayRef<int64_t> sizes) {
  for (size_t dim = point.size(); dim-- > 0;) {
    if (++point[dim] < sizes[dim])
      return true;
    point[dim] = 0;
  }
  return false;
}

/// Nothing if the value overflows or is undefined. Unlike
/// `AffineMap::compose`, this leaves no attributes behind in the context.
static std::optional<int64_t> evaluate(AffineExpr expr,
                                       ArrayRef<int64_t> point) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return point[dim.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return std::nullopt;
  std::optional<int64_t> lhs = evaluate(binary.getLHS(), point);
  std::optional<int64_t> rhs = evaluate(binary.getRHS(), point);
  if (!lhs || !rhs)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add)
    return llvm::checkedAdd(*lhs, *rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return llvm::checkedMul(*lhs, *rhs);
  if (*rhs < 1)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Mod)
    return llvm::mod(*lhs, *rhs);
  if (expr.getKind() == AffineExprKind::FloorDiv)
    return llvm::divideFloorSigned(*lhs, *rhs);
  return llvm::divideCeilSigned(*lhs, *rhs);
}

static ArrayRef<int64_t> getShape(OpOperand &operand) {
  auto type = dyn_cast<RankedTensorType>(operand.get().getType());
  return type ? type.getShape() : ArrayRef<int64_t>();
}

IterationSpace::IterationSpace(linalg::LinalgOp op)
    : op(op), maps(readIndexingMaps(op)),
      sizes(getMap(op->getOpOperand(0)).getNumDims()) {
  // As in linalg's lowering, the first dim that follows a loop gives its size.
  for (OpOperand &operand : op->getOpOperands())
    for (auto [expr, size] :
         llvm::zip(getMap(operand).getResults(), getShape(operand)))
      if (auto dim = dyn_cast<AffineDimExpr>(expr);
          dim && !sizes[dim.getPosition()])
        sizes[dim.getPosition()] = size;
}

AffineMap IterationSpace::getMap(OpOperand &operand) const {
  return cast<AffineMapAttr>(maps[operand.getOperandNumber()]).getValue();
}

uint64_t IterationSpace::getNumIterations() const {
  uint64_t count = 1;
  for (int64_t size : sizes)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  return count;
}

std::optional<int64_t>
IterationSpace::getPosition(OpOperand &operand, ArrayRef<int64_t> point) const {
  int64_t position = 0;
  for (auto [expr, size] :
       llvm::zip(getMap(operand).getResults(), getShape(operand))) {
    std::optional<int64_t> index = evaluate(expr, point);
    if (!index || *index < 0 || *index >= size)
      return std::nullopt;
    position = position * size + *index;
  }
  return position;
}

bool IterationSpace::covers(OpOperand &operand) const {
  AffineMap map = getMap(operand);
  if (!map.isProjectedPermutation())
    return false;
  for (auto [dim, size] : llvm::enumerate(getShape(operand)))
    if (sizes[map.getDimPosition(dim)] != size)
      return false;
  return true;
}

bool IterationSpace::reads(OpOperand &operand) const {
  Block &body = op->getRegion(0).front();
  unsigned number = operand.getOperandNumber();
  if (number < body.getNumArguments() && !body.getArgument(number).use_empty())
    return true;
  // The elements of an init that no iteration writes pass to the result.
  bool isInit = number >= op->getNumOperands() - op->getNumResults();
  return isInit && !covers(operand);
}
