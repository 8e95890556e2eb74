//===- VectorReductionRoutines.cpp - Vector ops that combine lanes --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Kernel.h"
#include "Walk.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;
using vector::CombiningKind;

static Kernel getCombiner(CombiningKind kind, Element element) {
  StringRef name = vector::stringifyCombiningKind(kind);
  // The other kinds are named as their ops are.
  StringRef suffix = name.size() > 3 ? "" : element.isFloat() ? "f" : "i";
  return Kernel::get(("arith." + name + suffix).str(), element)
      .value_or(Kernel());
}

namespace {
/// Every reduction and product of vectors: at each enabled point of a loop
/// nest, the product of the factors is combined into the result.
class Contraction {
public:
  /// `maps` are those of the factors and then that of the result. Without
  /// `initial`, an element starts as its first term.
  Contraction(Operation *op, CombiningKind kind, ArrayRef<Value> factors,
              Value initial, SmallVector<AffineMap> maps)
      : factors(factors), initial(initial), mask(getOuterMask(op)),
        maps(std::move(maps)) {
    Element element = Element::of(op->getResult(0).getType());
    combine = getCombiner(kind, element);
    multiply = getCombiner(CombiningKind::MUL, element);
  }

  void operator()(Call &call) const {
    SmallVector<Array, 3> arrays;
    for (Value factor : factors)
      arrays.push_back(call.take(factor));
    arrays.push_back(initial ? call.takeForWriting(initial)
                             : call.allocateResult());
    Scalar *first = arrays.back().getData();
    llvm::BitVector isStarted(arrays.back().getNumElements(),
                              initial != nullptr);
    for (Walk walk(arrays, maps); walk.advance();) {
      if (mask && !call.isEnabled(mask, walk.getPoint()))
        continue;
      spend(3);
      // A scalar is held in its widest form, so a factor needs no extension.
      Scalar term = factors.size() == 2 ? multiply(walk[0], walk[1]) : walk[0];
      Scalar &total = walk[factors.size()];
      total = isStarted[&total - first] ? combine(total, term) : term;
      isStarted.set(&total - first);
    }
    call.setResult(std::move(arrays.back()));
  }

private:
  SmallVector<Value, 2> factors;
  Value initial;
  Value mask;
  SmallVector<AffineMap> maps;
  Kernel multiply;
  Kernel combine;
};
} // namespace

static AffineMap project(Operation *op, unsigned numLoops,
                         ArrayRef<unsigned> loops) {
  return AffineMap::getMultiDimMapWithTargets(numLoops, loops,
                                              op->getContext());
}

static Routine getRoutine(vector::ContractionOp op) {
  return Contraction(op, op.getKind(), {op.getLhs(), op.getRhs()}, op.getAcc(),
                     op.getIndexingMapsArray());
}

static Routine getRoutine(vector::OuterProductOp op) {
  SmallVector<AffineMap> maps = {project(op, 1, {0}), project(op, 1, {}),
                                 project(op, 1, {0})};
  if (isa<VectorType>(op.getRhs().getType()))
    maps = {project(op, 2, {0}), project(op, 2, {1}), project(op, 2, {0, 1})};
  return Contraction(op, op.getKind(), {op.getLhs(), op.getRhs()}, op.getAcc(),
                     maps);
}

static Routine getRoutine(vector::ReductionOp op) {
  auto all = AffineMap::getMultiDimIdentityMap(
      op.getSourceVectorType().getRank(), op.getContext());
  return Contraction(op, op.getKind(), {op.getVector()}, op.getAcc(),
                     {all, project(op, all.getNumDims(), {})});
}

static Routine getRoutine(vector::MultiDimReductionOp op) {
  auto all = AffineMap::getMultiDimIdentityMap(
      op.getSourceVectorType().getRank(), op.getContext());
  SmallVector<unsigned> kept;
  for (unsigned dim = 0; dim < all.getNumDims(); ++dim)
    if (!op.isReducedDim(dim))
      kept.push_back(dim);
  return Contraction(op, op.getKind(), {op.getSource()}, op.getAcc(),
                     {all, project(op, all.getNumDims(), kept)});
}

/// An inclusive scan ignores the initial value, and the second result is the
/// last slice of the first, as in MLIR's lowering.
static Routine getRoutine(vector::ScanOp op) {
  Kernel combine = getCombiner(op.getKind(), Element::of(op.getSourceType()));
  return [op, combine](Call &call) mutable {
    Array &source = call.getArray(op.getSource());
    Array result = call.allocateResult();
    Array totals = call.getArray(op.getInitialValue()).clone();
    uint64_t dim = op.getReductionDim();
    forEachIndex(source.sizes, [&](ArrayRef<int64_t> lane) {
      Dims row(lane);
      row.erase(row.begin() + dim);
      Scalar &total = totals.at(row);
      Dims term(lane);
      term[dim] -= !op.getInclusive();
      if (lane[dim] > 0)
        total = combine(total, source.at(term));
      else if (op.getInclusive())
        total = source.at(term);
      result.at(lane) = total;
    });
    call.setResult(std::move(result), 0);
    call.setResult(std::move(totals), 1);
  };
}

Routine equivalence::getVectorReductionRoutine(Operation *op) {
  return TypeSwitch<Operation *, Routine>(op)
      .Case<vector::ContractionOp, vector::MultiDimReductionOp,
            vector::OuterProductOp, vector::ReductionOp, vector::ScanOp>(
          [](auto op) { return getRoutine(op); })
      .Default(nullptr);
}
