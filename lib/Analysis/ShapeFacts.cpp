//===- ShapeFacts.cpp - The dims of tensors and memrefs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexFacts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::scalpel {

/// How many loops and branches one search for a shape may cross.
static constexpr unsigned kMaxMerges = 64;

static bool isRanked(Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  return type && type.hasRank();
}

/// The one value whose shape `value` has by definition.
static Value getShapeTwin(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    auto forall =
        dyn_cast_or_null<scf::ForallOp>(argument.getOwner()->getParentOp());
    return forall ? forall.getTiedOpOperand(argument)->get() : Value();
  }
  auto result = cast<OpResult>(value);
  Operation *op = result.getOwner();
  if (isa<tensor::CastOp, memref::CastOp, memref::MemorySpaceCastOp,
          memref::AssumeAlignmentOp>(op))
    return isRanked(op->getOperand(0)) ? op->getOperand(0) : Value();
  if (auto update = dyn_cast<DestinationStyleOpInterface>(op))
    return update.hasPureTensorSemantics() &&
                   result.getResultNumber() < update.getNumDpsInits()
               ? update.getTiedOpOperand(result)->get()
               : Value();
  if (op->hasTrait<OpTrait::Elementwise>() && isa<TensorType>(value.getType()))
    for (Value operand : op->getOperands())
      if (isRanked(operand))
        return operand;
  return {};
}

/// The values of which control flow makes `value` one.
static SmallVector<Value> getMergedValues(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *op =
      argument ? argument.getOwner()->getParentOp() : value.getDefiningOp();
  SmallVector<Value> merged;
  if (!isa_and_nonnull<scf::ForOp, scf::WhileOp, scf::IfOp,
                       affine::AffineForOp>(op))
    return merged;
  unsigned position = argument ? argument.getArgNumber()
                               : cast<OpResult>(value).getResultNumber();
  auto getYielded = [&](unsigned region, unsigned operand) {
    return op->getRegion(region).front().getTerminator()->getOperand(operand);
  };
  if (isa<scf::IfOp>(op))
    return {getYielded(0, position), getYielded(1, position)};
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    if (argument && argument.getOwner() == loop.getBeforeBody())
      return {loop.getInits()[position], getYielded(1, position)};
    return {getYielded(0, position + 1)};
  }
  position -= argument ? 1 : 0;
  return {cast<LoopLikeOpInterface>(op).getInits()[position],
          getYielded(0, position)};
}

IndexExpr IndexFacts::getDim(Value shaped, int64_t dim) {
  auto type = dyn_cast<ShapedType>(shaped.getType());
  ArrayRef<int64_t> sizes;
  if (type && type.hasRank())
    sizes = type.getShape();
  if (dim < 0 || dim >= static_cast<int64_t>(sizes.size()))
    return algebra.makeVariable({0, INT64_MAX});
  if (ShapedType::isStatic(sizes[dim]))
    return sizes[dim];
  return require(shaped) ? shapes[shapeOf.at(shaped)][dim]
                         : IndexExpr::getUnknown();
}

void IndexFacts::cacheShape(Value shaped) {
  llvm::SmallSetVector<Value, 8> twins;
  Value last = shaped;
  for (Value next = shaped; next && twins.insert(next);
       next = shapeOf.contains(next) ? Value() : getShapeTwin(next))
    last = next;

  std::optional<unsigned> shape =
      shapeOf.contains(last) ? shapeOf.at(last) : readMergedShape(last);
  Shape dims = shape || postponed ? Shape() : readShape(last);
  if (postponed)
    return;
  if (!shape)
    shape = addShape(last, std::move(dims));
  for (Value twin : twins)
    shapeOf.try_emplace(twin, *shape);
}

/// Follows `merged` back along every path. If they all start from one shape, as
/// in a loop that only updates its tensor, each value on the way has it.
std::optional<unsigned> IndexFacts::readMergedShape(Value merged) {
  if (getMergedValues(merged).empty())
    return std::nullopt;
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(merged);
  SmallVector<Value> starts;
  for (size_t next = 0, merges = 0; next < reached.size(); ++next) {
    Value value = reached[next];
    SmallVector<Value> earlier;
    if (!shapeOf.contains(value)) {
      earlier = getMergedValues(value);
      if (!earlier.empty() && ++merges > kMaxMerges)
        return std::nullopt;
      if (Value twin = getShapeTwin(value))
        earlier = {twin};
    }
    if (earlier.empty())
      starts.push_back(value);
    reached.insert_range(earlier);
  }

  // A start without a shape yet may lie in the loop and depend on `merged`.
  auto hasSameShape = [&](Value a, Value b) {
    return shapeOf.contains(a) && shapeOf.contains(b) &&
           shapeOf.at(a) == shapeOf.at(b);
  };
  if (starts.empty() ||
      !llvm::all_of(
          llvm::drop_begin(starts),
          [&](Value start) { return hasSameShape(start, starts.front()); }) ||
      !require(starts.front()))
    return std::nullopt;
  unsigned shape = shapeOf.at(starts.front());
  for (Value value : reached)
    shapeOf.try_emplace(value, shape);
  return shape;
}

/// The dims that the definition of `shaped` gives, or none.
IndexFacts::Shape IndexFacts::readShape(Value shaped) {
  auto read = [&](ArrayRef<OpFoldResult> sizes) {
    return llvm::map_to_vector<0>(
        sizes, [&](OpFoldResult size) { return getExprIfNonNegative(size); });
  };
  if (!shaped.getDefiningOp())
    return {};
  return TypeSwitch<Operation *, Shape>(shaped.getDefiningOp())
      .Case<tensor::EmptyOp, memref::AllocOp, memref::AllocaOp,
            memref::ReinterpretCastOp>(
          [&](auto op) { return read(op.getMixedSizes()); })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto op) {
        Builder builder(op);
        return read(getMixedValues(op.getStaticOutputShape(),
                                   op.getOutputShape(), builder));
      })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>([&](auto op) {
        // Only static dims can be dropped, so the dynamic ones keep their
        // order.
        Builder builder(op);
        return read(
            getMixedValues(op.getType().getShape(), op.getSizes(), builder));
      })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>([&](auto op) {
        Shape dims;
        for (const ReassociationIndices &group : op.getReassociationIndices()) {
          IndexExpr product = 1;
          for (int64_t dim : group)
            product = algebra.multiply(product, getDim(op.getSrc(), dim));
          dims.push_back(product);
        }
        return dims;
      })
      .Default([](Operation *) { return Shape(); });
}

/// Gives `shaped` the `dims`, and a variable for each that is missing.
unsigned IndexFacts::addShape(Value shaped, Shape dims) {
  auto type = cast<ShapedType>(shaped.getType());
  // Beside static dims only, a dim is bounded by the number of elements.
  int64_t most = INT64_MAX;
  if (type.getNumDynamicDims() == 1 && !llvm::is_contained(type.getShape(), 0))
    for (int64_t size : type.getShape())
      most /= ShapedType::isDynamic(size) ? 1 : size;

  dims.resize(type.getRank(), IndexExpr::getUnknown());
  for (auto [dim, size] : llvm::zip_equal(dims, type.getShape())) {
    if (ShapedType::isStatic(size)) {
      dim = size;
    } else if (dim.isUnknown()) {
      dim = algebra.makeVariable({0, most});
      for (IndexExpr::Term term : dim.getTerms())
        shapeOfAtom[term.atom] = shapes.size();
    }
  }
  shapes.push_back(std::move(dims));
  return shapes.size() - 1;
}

/// Whether `count * dim` is from 0 to the number of elements of a shape that
/// has `dim`, as the start of a row is. Such a product fits an index.
bool IndexFacts::isWithinShape(const IndexExpr &count, const IndexExpr &dim) {
  if (dim.getTerms().size() != 1)
    return false;
  auto found = shapeOfAtom.find(dim.getTerms().front().atom);
  if (found == shapeOfAtom.end() || !algebra.isAtMost(0, dim))
    return false;
  auto [most, rest] =
      algebra.divide(algebra.multiply(shapes[found->second]), dim);
  return rest.isZero() && algebra.isAtMost(0, count) &&
         algebra.isAtMost(count, most);
}

} // namespace mlir::scalpel
