//===- TensorRoutines.cpp - Runs the ops that move tensors ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Runtime.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

static void run(arith::ConstantOp op, Call &call) {
  auto &statics = Runtime::get().statics;
  if (!statics.contains(op)) {
    Array array = makeArray(cast<ElementsAttr>(op.getValue()));
    statics[op] = std::move(array);
  }
  call.setResult(statics[op]);
}

static void run(ub::PoisonOp op, Call &call) { call.setPoison(); }

static void run(arith::SelectOp op, Call &call) {
  Scalar condition = call.getScalar(op.getCondition());
  if (isa<BaseMemRefType>(op.getType()))
    requireDefined(condition, "selects a buffer by");
  Array chosen = call.take(call.getOperands()[condition.bits ? 1 : 2]);
  if (condition.getShadow() != Defined)
    chosen.makeUnique().fill(Scalar::undefined(condition.getShadow()));
  call.setResult(std::move(chosen));
}

static void run(tensor::EmptyOp op, Call &call) {
  call.setResult(call.allocateResult(op.getDynamicSizes()));
}

static void run(bufferization::AllocTensorOp op, Call &call) {
  call.setResult(op.getCopy() ? call.take(op.getCopy())
                              : call.allocateResult(op.getDynamicSizes()));
}

static void run(tensor::SplatOp op, Call &call) {
  Array array = call.allocateResult(op.getDynamicSizes());
  array.fill(call.getScalar(op.getInput()));
  call.setResult(std::move(array));
}

static void runFromElements(Call &call) {
  Array array = call.allocateResult();
  for (auto [cell, operand] : llvm::zip(array.getCells(), call.getOperands()))
    cell = call[operand];
  call.setResult(std::move(array));
}

static void run(tensor::ExtractOp op, Call &call) {
  call.setScalar(
      call.getArray(op.getTensor()).at(call.getIndices(op.getIndices())));
}

static void run(tensor::InsertOp op, Call &call) {
  Array dest = call.take(op.getDest());
  dest.makeUnique().at(call.getIndices(op.getIndices())) =
      call.getScalar(op.getScalar());
  call.setResult(std::move(dest));
}

static void run(tensor::BitcastOp op, Call &call) {
  Array array = call.take(op.getSource());
  Element from =
      std::exchange(array.element, call.getResults().front().element);
  for (Scalar &cell : array.makeUnique().getCells())
    cell.bits = array.element.decode(from.encode(cell)).bits;
  call.setResult(std::move(array));
}

static void run(tensor::ConcatOp op, Call &call) {
  uint64_t dim = op.getDim();
  Dims sizes = call.getArray(op.getInputs().front()).sizes;
  sizes[dim] = 0;
  for (Value input : op.getInputs())
    sizes[dim] = multiplyAdd(call.getArray(input).sizes[dim], 1, sizes[dim]);
  Array result = Array::allocate(call.getResults().front().element, sizes);

  Dims offsets(sizes.size(), 0);
  for (Value input : op.getInputs()) {
    Array &part = call.getArray(input);
    sizes[dim] = part.sizes[dim];
    result.slice(offsets, sizes, Dims(sizes.size(), 1)).copyFrom(part);
    offsets[dim] += sizes[dim];
  }
  call.setResult(std::move(result));
}

static void run(bufferization::MaterializeInDestinationOp op, Call &call) {
  Array &dest = call.getArray(op.getDest());
  if (op->getNumResults() == 0)
    return dest.copyFrom(call.getArray(op.getSource()));
  requireSizes(call.getArray(op.getSource()).sizes, dest.sizes);
  call.setResult(call.take(op.getSource()));
}

/// The element that the region of a `generate` or `pad` yields at `index`.
static Scalar generate(Call &call, ArrayRef<int64_t> index) {
  for (auto [argument, value] : llvm::zip_equal(call.getArguments(0), index))
    call[argument] = argument.element.wrap(value);
  return call[call.run(0).front()];
}

static void run(tensor::GenerateOp op, Call &call) {
  Array result = call.allocateResult(op.getDynamicExtents());
  forEachIndex(result.sizes, [&](ArrayRef<int64_t> index) {
    result.at(index) = generate(call, index);
  });
  call.setResult(std::move(result));
}

static void run(tensor::PadOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  Dims low = call.getIndices(op.getStaticLow(), op.getLow());
  Dims sizes = call.getIndices(op.getStaticHigh(), op.getHigh());
  for (auto [size, before, inner] : llvm::zip_equal(sizes, low, source.sizes)) {
    if (int64_t least = std::min(before, size); least < 0)
      trapIfStrict("pads by " + Twine(least), Mismatch{least, 0});
    size = multiplyAdd(multiplyAdd(before, 1, inner), 1, size);
  }
  Array result = Array::allocate(source.element, sizes);
  Dims from(sizes.size());
  forEachIndex(sizes, [&](ArrayRef<int64_t> index) {
    for (auto [dim, position] : llvm::enumerate(index))
      from[dim] = multiplyAdd(low[dim], -1, position);
    result.at(index) =
        isInside(from, source.sizes) ? source.at(from) : generate(call, index);
  });
  call.setResult(std::move(result));
}

/// Calls `visit` with each slice of `whole` that a row of `indices` names along
/// `dims`, and with the part of `parts` for that row.
static void
forEachGathered(const Array &whole, const Array &indices, const Array &parts,
                ArrayRef<int64_t> dims,
                function_ref<void(const Array &, const Array &)> visit) {
  ArrayRef<int64_t> rows = ArrayRef(indices.sizes).drop_back();
  forEachIndex(rows, [&](ArrayRef<int64_t> row) {
    Dims offsets(whole.getRank(), 0);
    Dims sizes = whole.sizes;
    for (auto [dim, index] :
         llvm::zip(dims, indices.subarray(row).getCells())) {
      offsets[dim] = requireDefined(index, "indexes with");
      sizes[dim] = 1;
    }
    visit(whole.slice(offsets, sizes, Dims(sizes.size(), 1)),
          parts.subarray(row).reshaped(sizes));
  });
}

static void run(tensor::GatherOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  Array &indices = call.getArray(op.getIndices());
  Dims sizes(ArrayRef(indices.sizes).drop_back());
  bool keepsDims =
      sizes.size() + source.getRank() == op.getType().getShape().size();
  for (auto [dim, size] : llvm::enumerate(source.sizes)) {
    bool isGathered =
        llvm::is_contained(op.getGatherDims(), static_cast<int64_t>(dim));
    if (keepsDims || !isGathered)
      sizes.push_back(isGathered ? 1 : size);
  }
  Array result = Array::allocate(source.element, sizes);
  forEachGathered(source, indices, result, op.getGatherDims(),
                  [](auto &slice, auto &part) { part.copyFrom(slice); });
  call.setResult(std::move(result));
}

static void run(tensor::ScatterOp op, Call &call) {
  Array dest = call.takeForWriting(op.getDest());
  forEachGathered(dest, call.getArray(op.getIndices()),
                  call.getArray(op.getSource()), op.getScatterDims(),
                  [](auto &slice, auto &part) { slice.copyFrom(part); });
  call.setResult(std::move(dest));
}

/// The part of `array` that a slice op names, without the `dropped` dims.
template <typename Op>
static Array getSlice(Op op, Call &call, const Array &array,
                      const llvm::SmallBitVector &dropped) {
  Dims steps = call.getIndices(op.getStaticStrides(), op.getStrides());
  // Which of several writes to one element comes last is open.
  if (!isa<tensor::ExtractSliceOp>(op) && llvm::is_contained(steps, 0))
    trapIfStrict("takes a slice with stride 0", Mismatch{0, 1});
  return array
      .slice(call.getIndices(op.getStaticOffsets(), op.getOffsets()),
             call.getIndices(op.getStaticSizes(), op.getSizes()), steps)
      .withoutDims(dropped);
}

/// Slices and reshapes are the same for tensors and memrefs, except that a
/// tensor stays contiguous.
template <typename Op>
static Routine getSliceRoutine(Op op) {
  return [op, dropped = op.getDroppedDims()](Call &call) mutable {
    Array view = getSlice(op, call, call.getArray(op.getSource()), dropped);
    call.setResult(isa<TensorType>(op.getType()) ? view.clone() : view);
  };
}

template <typename Op>
static Routine getInsertSliceRoutine(Op op) {
  return [op, dropped = op.getDroppedDims()](Call &call) mutable {
    // A parallel insertion has no result, and updates the shared tensor.
    Array taken = call.getResults().empty() ? Array() : call.take(op.getDest());
    Array &dest =
        call.getResults().empty() ? call.getArray(op.getDest()) : taken;
    getSlice(op, call, dest.makeUnique(), dropped)
        .copyFrom(call.getArray(op.getSource()));
    if (!call.getResults().empty())
      call.setResult(std::move(taken));
  };
}

template <typename Op>
static Routine getCollapseRoutine(Op op) {
  return [op, groups = op.getReassociationIndices()](Call &call) mutable {
    Array source = call.take(op.getSrc());
    Array result = source.transposed({});
    if (groups.empty())
      requireSizes(source.sizes, Dims(source.getRank(), 1));
    for (ArrayRef<int64_t> group : groups) {
      int64_t size = 1;
      int64_t stride = source.strides[group.back()];
      for (int64_t dim : llvm::reverse(group)) {
        if (size == 1 && source.sizes[dim] != 1)
          stride = source.strides[dim];
        if (source.sizes[dim] != 1 && !source.isEmpty() &&
            source.strides[dim] != multiplyAdd(stride, size))
          trap("collapses dims that are not contiguous");
        size = multiplyAdd(size, source.sizes[dim]);
      }
      result.sizes.push_back(size);
      result.strides.push_back(stride);
    }
    call.setResult(std::move(result));
  };
}

template <typename Op>
static Routine getExpandRoutine(Op op) {
  return [op, groups = op.getReassociationIndices()](Call &call) mutable {
    Array array = call.take(op.getSrc());
    Dims sizes =
        call.getIndices(op.getStaticOutputShape(), op.getOutputShape());
    if (groups.empty())
      requireSizes(sizes, Dims(sizes.size(), 1));
    Dims strides(sizes.size(), 1);
    for (auto [dim, group] : llvm::enumerate(groups)) {
      auto parts = ArrayRef(sizes).slice(group.front(), group.size());
      requireSizes(array.sizes[dim], countElements(parts));
      for (auto [part, stride] : llvm::zip(group, getRowMajorStrides(parts)))
        strides[part] = multiplyAdd(stride, array.strides[dim]);
    }
    array.sizes = sizes;
    array.strides = strides;
    call.setResult(std::move(array));
  };
}

static void runReshape(Call &call) {
  Array shape = call.take(call.getOperands()[1]);
  Dims sizes;
  for (int64_t dim = 0; dim < shape.sizes.front(); ++dim)
    sizes.push_back(requireDefined(shape.at(dim), "reshapes to"));
  call.setResult(call.take(call.getOperands()[0]).reshaped(sizes));
}

static void runDim(Call &call) {
  Array &array = call.getArray(call.getOperands()[0].value);
  int64_t dim = call.getIndex(call.getOperands()[1].value);
  if (dim < 0 || dim >= static_cast<int64_t>(array.getRank()))
    trap("asks for dim " + Twine(dim) + " at rank " + Twine(array.getRank()),
         Mismatch{dim, 0});
  call.setIndex(array.sizes[dim]);
}

static void runRank(Call &call) {
  call.setIndex(
      static_cast<int64_t>(call.take(call.getOperands()[0]).getRank()));
}

static void runCast(Call &call) {
  call.setResult(call.take(call.getOperands()[0]));
}

Routine equivalence::getTensorRoutine(Operation *op) {
  auto bind = [](auto op) -> Routine {
    return [op](Call &call) { run(op, call); };
  };
  return TypeSwitch<Operation *, Routine>(op)
      .Case([&](arith::ConstantOp op) {
        return canMakeArray(op.getValue()) ? bind(op) : nullptr;
      })
      .Case([&](ub::PoisonOp op) {
        auto shaped = dyn_cast<ShapedType>(op.getType());
        return !shaped || shaped.hasStaticShape() ? bind(op) : nullptr;
      })
      .Case<arith::SelectOp, bufferization::AllocTensorOp,
            bufferization::MaterializeInDestinationOp, tensor::BitcastOp,
            tensor::ConcatOp, tensor::EmptyOp, tensor::ExtractOp,
            tensor::GatherOp, tensor::GenerateOp, tensor::InsertOp,
            tensor::PadOp, tensor::ScatterOp, tensor::SplatOp>(bind)
      .Case<tensor::FromElementsOp, vector::FromElementsOp>(
          [](auto) { return runFromElements; })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [](auto op) { return getSliceRoutine(op); })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [](auto op) { return getInsertSliceRoutine(op); })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>(
          [](auto op) { return getCollapseRoutine(op); })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>(
          [](auto op) { return getExpandRoutine(op); })
      .Case<tensor::ReshapeOp, memref::ReshapeOp>(
          [](auto) { return runReshape; })
      .Case<tensor::DimOp, memref::DimOp>([](auto) { return runDim; })
      .Case<tensor::RankOp, memref::RankOp>([](auto) { return runRank; })
      .Case<tensor::CastOp, memref::AssumeAlignmentOp,
            memref::MemorySpaceCastOp, vector::TypeCastOp>(
          [](auto) { return runCast; })
      .Default(nullptr);
}
