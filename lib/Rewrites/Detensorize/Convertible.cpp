//===- Convertible.cpp - Which tensors and ops have a scalar form ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Convertible.h"

#include "IterationSpace.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;

/// The number of elements of a static shape; it saturates.
static uint64_t countElements(ArrayRef<int64_t> shape) {
  uint64_t count = 1;
  for (int64_t size : shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  return count;
}

bool scalpel::isSmall(Type type, int64_t maxElements) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.getEncoding() ||
      ShapedType::isDynamicShape(tensor.getShape()))
    return false;
  uint64_t count = countElements(tensor.getShape());
  return count >= 1 && count <= static_cast<uint64_t>(maxElements);
}

std::string scalpel::explainNotSmall(Type type, int64_t maxElements) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape())
    return llvm::formatv("{0} has no static shape", type);
  if (tensor.getEncoding())
    return llvm::formatv("{0} has an encoding", type);
  uint64_t count = countElements(tensor.getShape());
  if (count == 0)
    return llvm::formatv("{0} has no elements", type);
  if (count > kElementLimit)
    return llvm::formatv("{0} has more than {1} elements, the most that "
                         "max_elements allows",
                         type, kElementLimit);
  return llvm::formatv("{0} has {1} elements and max_elements is {2}", type,
                       count, maxElements);
}

bool scalpel::isDefinedByTerminator(Value value) {
  Operation *op = value.getDefiningOp();
  return op && !op->getNextNode();
}

bool scalpel::isPack(Operation *op) {
  return isa<tensor::FromElementsOp, tensor::SplatOp>(op);
}

bool scalpel::isLiteral(Operation *op) {
  return isa<tensor::EmptyOp>(op) || op->hasTrait<OpTrait::ConstantLike>();
}

static Attribute getZero(Type type) {
  Builder builder(type.getContext());
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Attribute zero = builder.getZeroAttr(complex.getElementType());
    return builder.getArrayAttr({zero, zero});
  }
  if (!getElementTypeOrSelf(type).isIntOrIndexOrFloat())
    return {};
  return builder.getZeroAttr(type);
}

SmallVector<Attribute> scalpel::getLiteralElements(Operation *op) {
  Type type = op->getResult(0).getType();
  Type scalar = getElementTypeOrSelf(type);
  if (auto poison = dyn_cast<ub::PoisonOp>(op))
    return {poison.getValue()};

  SmallVector<Attribute> elements;
  ElementsAttr constant;
  if (isa<tensor::EmptyOp>(op)) {
    elements.push_back(getZero(scalar));
  } else if (matchPattern(op, m_Constant(&constant)) &&
             constant.getType() == type &&
             isa<DenseIntOrFPElementsAttr, SparseElementsAttr>(constant)) {
    auto first = constant.value_begin<Attribute>();
    elements.append(
        first, first + (constant.isSplat() ? 1 : constant.getNumElements()));
  }
  auto makesConstant = [&](Attribute element) {
    return element &&
           (isa<ComplexType>(scalar)
                ? complex::ConstantOp::isBuildableWith(element, scalar)
                : scalar.isSignlessIntOrIndexOrFloat() ||
                      (isa<VectorType>(scalar) &&
                       getElementTypeOrSelf(scalar)
                           .isSignlessIntOrIndexOrFloat()));
  };
  if (!llvm::all_of(elements, makesConstant))
    elements.clear();
  return elements;
}

static Refusal refuseNotSmall(Operation *op, Type type, int64_t maxElements) {
  return Refusal([=](Notes &notes) {
    notes.push_back(
        {op->getLoc(), llvm::formatv("{0} stays: {1}", op->getName(),
                                     explainNotSmall(type, maxElements))});
  });
}

/// The first tensor type among `values` that is not small, or null.
static Type findNotSmall(ValueRange values, int64_t maxElements) {
  for (Value value : values)
    if (Type type = value.getType();
        isa<TensorType>(type) && !isSmall(type, maxElements))
      return type;
  return {};
}

/// The verifier only checks the first and the last iteration.
static bool staysInBounds(const IterationSpace &space, OpOperand &operand) {
  if (space.covers(operand))
    return true;
  SmallVector<int64_t> point(space.getSizes().size());
  do {
    if (!space.getPosition(operand, point))
      return false;
  } while (advance(point, space.getSizes()));
  return true;
}

static OrRefusal<Conversion> checkLinalg(linalg::LinalgOp op,
                                         uint64_t nestedCopies) {
  auto isA = [&](auto kind) {
    return llvm::any_of(op->getOperandTypes(), kind);
  };
  if (isA(llvm::IsaPred<BaseMemRefType>) || !isA(llvm::IsaPred<TensorType>))
    return Refusal(op, "{0} stays: it does not work on tensors", op->getName());

  IterationSpace space(op);
  Conversion conversion{
      llvm::SmallBitVector(op->getNumOperands()),
      llvm::SaturatingMultiply(space.getNumIterations(), nestedCopies)};
  if (conversion.copies > kIterationLimit)
    return Refusal(op,
                   "{0} stays: it would unroll into {1} iterations{2}, and the "
                   "limit is {3}",
                   op->getName(), conversion.copies,
                   nestedCopies > 1 ? " with those of the ops in its body" : "",
                   kIterationLimit);
  for (OpOperand &operand : op->getOpOperands()) {
    if (!staysInBounds(space, operand))
      return Refusal(op,
                     "{0} stays: the indexing map of operand {1} leaves the "
                     "bounds of {2}",
                     op->getName(), operand.getOperandNumber(),
                     operand.get().getType());
    conversion.reads[operand.getOperandNumber()] = space.reads(operand);
  }
  return conversion;
}

/// `whole` is the tensor that the slice is a part of.
static std::optional<Refusal> checkSlice(OffsetSizeAndStrideOpInterface slice,
                                         RankedTensorType whole) {
  auto offsets = getConstantIntValues(slice.getMixedOffsets());
  auto sizes = getConstantIntValues(slice.getMixedSizes());
  auto strides = getConstantIntValues(slice.getMixedStrides());
  if (!offsets || !sizes || !strides)
    return Refusal(slice, "{0} stays: its offsets or strides are not constant",
                   slice->getName());
  for (auto [dim, extent] : llvm::enumerate(whole.getShape())) {
    int64_t first = (*offsets)[dim];
    int64_t span = 0;
    if (llvm::MulOverflow((*sizes)[dim] - 1, (*strides)[dim], span) ||
        first < 0 || first >= extent || span < -first || span >= extent - first)
      return Refusal(slice, "{0} stays: it leaves the bounds of dim {1} of {2}",
                     slice->getName(), dim, whole);
  }
  return std::nullopt;
}

/// Checks an op that is no linalg op, apart from the sizes of its tensors.
static std::optional<Refusal> checkKind(Operation *op) {
  using Result = std::optional<Refusal>;
  return llvm::TypeSwitch<Operation *, Result>(op)
      .Case<tensor::CastOp, tensor::CollapseShapeOp, tensor::ConcatOp,
            tensor::DimOp, tensor::ExpandShapeOp, tensor::ExtractOp,
            tensor::InsertOp, tensor::RankOp, tensor::ReshapeOp>(
          [](auto) { return Result(); })
      .Case([](tensor::ExtractSliceOp slice) {
        return checkSlice(slice, slice.getSourceType());
      })
      .Case([](tensor::InsertSliceOp slice) {
        return checkSlice(slice, slice.getDestType());
      })
      .Case([&](tensor::BitcastOp cast) -> Result {
        Type from = getElementTypeOrSelf(cast.getSource());
        Type to = getElementTypeOrSelf(cast.getDest());
        if (from.isSignlessIntOrFloat() && to.isSignlessIntOrFloat())
          return std::nullopt;
        return Refusal(op, "{0} stays: no scalar op casts {1} to {2}",
                       op->getName(), from, to);
      })
      .Default([](Operation *other) -> Result {
        if (OpTrait::hasElementwiseMappableTraits(other) &&
            other->getNumRegions() == 0 && other->getNumResults() > 0 &&
            isa<TensorType>(other->getResult(0).getType()))
          return std::nullopt;
        return Refusal(other, "{0} stays: it has no scalar form",
                       other->getName());
      });
}

OrRefusal<Conversion> scalpel::checkConvertible(Operation *op,
                                                int64_t maxElements,
                                                uint64_t nestedCopies) {
  // The static type of a reshape says all that its shape operand could.
  bool isReshape = isa<tensor::ReshapeOp>(op);
  OperandRange operands = op->getOperands().drop_back(isReshape);
  for (ValueRange values : {ValueRange(op->getResults()), ValueRange(operands)})
    if (Type type = findNotSmall(values, maxElements))
      return refuseNotSmall(op, type, maxElements);

  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return checkLinalg(structured, nestedCopies);
  if (std::optional<Refusal> refusal = checkKind(op))
    return std::move(*refusal);

  Conversion conversion{llvm::SmallBitVector(op->getNumOperands(), true), 1};
  if (isa<TensorType>(op->getResult(0).getType()))
    conversion.copies = getNumElements(op->getResult(0));
  if (isa<tensor::DimOp, tensor::RankOp>(op))
    conversion.reads.reset(0);
  if (isReshape || (isa<tensor::InsertOp>(op) && conversion.copies == 1))
    conversion.reads.reset(1);
  return conversion;
}
