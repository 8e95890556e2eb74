//===- ConvertOps.cpp - Tensor and elementwise ops on scalars -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConvertOps.h"

#include "Convertible.h"
#include "IterationSpace.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {

/// The row-major position of an element, at indices that may be computed. No
/// position traps: the original is undefined out of bounds, so any element will
/// do there.
class Position {
public:
  Position(Scalarizer &scalarizer, Location loc, ArrayRef<int64_t> shape,
           ArrayRef<OpFoldResult> indices);

  /// The element at this position.
  Value read(ValueRange elements);

  /// Puts `scalar` at this position.
  void write(Value scalar, MutableArrayRef<Value> elements);

private:
  Value select(int64_t offset, Value ifHere, Value otherwise);

  OpBuilder &builder;
  Location loc;
  IndexConstants constants;
  /// The position is `base + computed`, and `computed` is one of `offsets`.
  int64_t base = 0;
  Value computed;
  SmallVector<int64_t> offsets{0};
};

} // namespace

Position::Position(Scalarizer &scalarizer, Location loc,
                   ArrayRef<int64_t> shape, ArrayRef<OpFoldResult> indices)
    : builder(scalarizer.rewriter), loc(loc), constants(scalarizer, loc) {
  int64_t stride = 1;
  for (auto [size, index] : llvm::reverse(llvm::zip_equal(shape, indices))) {
    if (std::optional<int64_t> constant = getConstantIntValue(index)) {
      base += std::clamp<int64_t>(*constant, 0, size - 1) * stride;
    } else if (size > 1) {
      auto term = cast<Value>(index);
      if (stride > 1)
        term = arith::MulIOp::create(builder, loc, term, constants.get(stride));
      if (computed)
        term = arith::AddIOp::create(builder, loc, term, computed);
      computed = term;
      for (size_t i : llvm::seq<size_t>(offsets.size() * (size - 1)))
        offsets.push_back(offsets[i] + stride);
    }
    stride *= size;
  }
}

Value Position::select(int64_t offset, Value ifHere, Value otherwise) {
  if (!computed || ifHere == otherwise)
    return ifHere;
  Value isHere = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq,
                                       computed, constants.get(offset));
  return arith::SelectOp::create(builder, loc, isHere, ifHere, otherwise);
}

Value Position::read(ValueRange elements) {
  Value scalar = elements[base];
  for (int64_t offset : llvm::drop_begin(offsets))
    scalar = select(offset, elements[base + offset], scalar);
  return scalar;
}

void Position::write(Value scalar, MutableArrayRef<Value> elements) {
  for (int64_t offset : offsets)
    elements[base + offset] = select(offset, scalar, elements[base + offset]);
}

static ArrayRef<int64_t> getShape(Value tensor) {
  return cast<RankedTensorType>(tensor.getType()).getShape();
}

void scalpel::replaceByElements(Scalarizer &scalarizer, Operation *op,
                                ArrayRef<Elements> elements) {
  // The scalars of a result that was dead already are not ours to clean up.
  SmallVector<Value, 2> packs;
  for (auto [result, scalars] : llvm::zip_equal(op->getResults(), elements))
    packs.push_back(
        result.use_empty()
            ? Value()
            : scalarizer.pack(op->getLoc(), result.getType(), scalars));
  SmallVector<Operation *, 4> producers = llvm::map_to_vector<4>(
      op->getOperands(), [](Value operand) { return operand.getDefiningOp(); });
  scalarizer.replace(op, packs);
  for (Operation *producer : producers)
    scalarizer.dropIfSpent(producer);
}

void scalpel::convertExtract(Scalarizer &scalarizer, tensor::ExtractOp extract,
                             ArrayRef<OpFoldResult> indices) {
  scalarizer.rewriter.setInsertionPoint(extract);
  Value tensor = extract.getTensor();
  Position position(scalarizer, extract.getLoc(), getShape(tensor), indices);
  // A pack is read in place, so that a constant index takes constant time.
  auto pack = tensor.getDefiningOp<tensor::FromElementsOp>();
  Value scalar = pack ? position.read(pack.getElements())
                      : position.read(scalarizer.unpack(tensor));
  // Only a graph region can feed an extract its own result.
  if (scalar != extract.getResult())
    scalarizer.replace(extract, scalar);
}

static void convertDim(Scalarizer &scalarizer, tensor::DimOp dim) {
  IndexConstants constants(scalarizer, dim.getLoc());
  Elements sizes;
  for (int64_t size : getShape(dim.getSource()))
    sizes.push_back(constants.get(size));
  if (sizes.empty())
    sizes.push_back(constants.get(1));
  Position position(scalarizer, dim.getLoc(), sizes.size(), {dim.getIndex()});
  scalarizer.replace(dim, position.read(sizes));
}

static Elements convertInsert(Scalarizer &scalarizer, tensor::InsertOp insert) {
  if (getNumElements(insert.getDest()) == 1)
    return {insert.getScalar()};
  Elements elements = scalarizer.unpack(insert.getDest());
  Position(scalarizer, insert.getLoc(), getShape(insert.getDest()),
           getAsOpFoldResult(insert.getIndices()))
      .write(insert.getScalar(), elements);
  return elements;
}

/// The positions in `whole` of the elements of `slice`, in row-major order.
static SmallVector<int64_t> getPositions(OffsetSizeAndStrideOpInterface slice,
                                         Value whole) {
  auto getConstants = [](ArrayRef<OpFoldResult> values) {
    return getConstantIntValues(values).value();
  };
  SmallVector<int64_t> offsets = getConstants(slice.getMixedOffsets());
  SmallVector<int64_t> sizes = getConstants(slice.getMixedSizes());
  SmallVector<int64_t> strides = getConstants(slice.getMixedStrides());
  SmallVector<int64_t> positions;
  SmallVector<int64_t> point(sizes.size());
  do {
    int64_t position = 0;
    for (auto [dim, size] : llvm::enumerate(getShape(whole)))
      position = position * size + offsets[dim] + point[dim] * strides[dim];
    positions.push_back(position);
  } while (advance(point, sizes));
  return positions;
}

static Elements convertSlice(Scalarizer &scalarizer,
                             tensor::ExtractSliceOp slice) {
  Elements whole = scalarizer.unpack(slice.getSource());
  Elements part;
  for (int64_t position : getPositions(slice, slice.getSource()))
    part.push_back(whole[position]);
  return part;
}

static Elements convertSlice(Scalarizer &scalarizer,
                             tensor::InsertSliceOp slice) {
  Elements part = scalarizer.unpack(slice.getSource());
  Elements whole = scalarizer.unpack(slice.getDest());
  for (auto [position, scalar] :
       llvm::zip_equal(getPositions(slice, slice.getDest()), part))
    whole[position] = scalar;
  return whole;
}

static Elements convertConcat(Scalarizer &scalarizer, tensor::ConcatOp concat) {
  // Each input gives a run of elements to each row of the dims before `dim`.
  int64_t rows = llvm::product_of(getShape(concat).take_front(concat.getDim()));
  SmallVector<Elements> inputs;
  for (Value input : concat.getInputs())
    inputs.push_back(scalarizer.unpack(input));
  Elements elements;
  for (int64_t row : llvm::seq(rows)) {
    for (ArrayRef<Value> input : inputs) {
      size_t run = input.size() / rows;
      llvm::append_range(elements, input.slice(row * run, run));
    }
  }
  return elements;
}

static Elements convertBitcast(Scalarizer &scalarizer, tensor::BitcastOp cast) {
  Elements elements = scalarizer.unpack(cast.getSource());
  for (Value &scalar : elements)
    scalar =
        arith::BitcastOp::create(scalarizer.rewriter, cast.getLoc(),
                                 getElementTypeOrSelf(cast.getDest()), scalar);
  return elements;
}

static void convertElementwise(Scalarizer &scalarizer, Operation *op) {
  int64_t count = getNumElements(op->getResult(0));
  SmallVector<Elements> inputs;
  for (Value operand : op->getOperands())
    inputs.push_back(isa<TensorType>(operand.getType())
                         ? scalarizer.unpack(operand)
                         : Elements(count, operand));
  SmallVector<Elements, 1> results(op->getNumResults());
  for (int64_t position : llvm::seq(count)) {
    Operation *scalar = op->cloneWithoutRegions();
    for (auto [number, input] : llvm::enumerate(inputs))
      scalar->setOperand(number, input[position]);
    for (auto [result, elements] : llvm::zip(scalar->getResults(), results)) {
      result.setType(getElementTypeOrSelf(result));
      elements.push_back(result);
    }
    scalarizer.rewriter.insert(scalar);
  }
  replaceByElements(scalarizer, op, results);
}

void scalpel::convertOp(Scalarizer &scalarizer, Operation *op) {
  scalarizer.rewriter.setInsertionPoint(op);
  auto replace = [&](const Elements &elements) {
    replaceByElements(scalarizer, op, elements);
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
            tensor::ReshapeOp>(
          [&](auto) { replace(scalarizer.unpack(op->getOperand(0))); })
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp>(
          [&](auto slice) { replace(convertSlice(scalarizer, slice)); })
      .Case([&](tensor::BitcastOp cast) {
        replace(convertBitcast(scalarizer, cast));
      })
      .Case([&](tensor::ConcatOp concat) {
        replace(convertConcat(scalarizer, concat));
      })
      .Case([&](tensor::InsertOp insert) {
        replace(convertInsert(scalarizer, insert));
      })
      .Case([&](tensor::ExtractOp extract) {
        convertExtract(scalarizer, extract,
                       getAsOpFoldResult(extract.getIndices()));
      })
      .Case([&](tensor::DimOp dim) { convertDim(scalarizer, dim); })
      .Case([&](tensor::RankOp rank) {
        IndexConstants constants(scalarizer, rank.getLoc());
        scalarizer.replace(rank, constants.get(static_cast<int64_t>(
                                     getShape(rank.getTensor()).size())));
      })
      .Default([&](Operation *) { convertElementwise(scalarizer, op); });
}
