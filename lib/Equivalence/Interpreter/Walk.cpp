//===- Walk.cpp - Visits the points of a loop nest ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Walk.h"

#include "Runtime.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

/// MLIR's own folding would make attributes, and so take the context's locks.
static int64_t evaluate(AffineExpr expr, ArrayRef<int64_t> point) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return point[dim.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  auto binary = cast<AffineBinaryOpExpr>(expr);
  int64_t lhs = evaluate(binary.getLHS(), point);
  int64_t rhs = evaluate(binary.getRHS(), point);
  if (expr.getKind() == AffineExprKind::Add)
    return multiplyAdd(lhs, 1, rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return multiplyAdd(lhs, rhs);
  if (rhs <= 0)
    trap("divides an index by " + Twine(rhs));
  if (expr.getKind() == AffineExprKind::Mod)
    return llvm::mod(lhs, rhs);
  return expr.getKind() == AffineExprKind::FloorDiv
             ? llvm::divideFloorSigned(lhs, rhs)
             : llvm::divideCeilSigned(lhs, rhs);
}

static bool isLinear(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  if (expr.getKind() == AffineExprKind::Add)
    return isLinear(binary.getLHS()) && isLinear(binary.getRHS());
  return expr.getKind() == AffineExprKind::Mul && isLinear(binary.getLHS()) &&
         isa<AffineConstantExpr>(binary.getRHS());
}

static Scalar *locate(const Array &array, AffineMap map,
                      ArrayRef<int64_t> point) {
  Dims indices;
  for (AffineExpr expr : map.getResults())
    indices.push_back(evaluate(expr, point));
  return &array.at(indices);
}

void Walk::findSizes() {
  sizes.assign(maps.front().getNumDims(), -1);
  bool hasWindows = false;
  for (auto [array, map] : llvm::zip_equal(arrays, maps)) {
    for (auto [size, expr] : llvm::zip_equal(array.sizes, map.getResults())) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      hasWindows |= !dim;
      if (!dim)
        continue;
      int64_t &known = sizes[dim.getPosition()];
      if (!check(known < 0 || known == size))
        trap("finds the sizes " + Twine(known) + " and " + Twine(size) +
                 " for loop " + Twine(dim.getPosition()),
             Mismatch{size, known});
      known = size;
    }
  }
  numPoints = countElements(sizes);
  // Nothing then constrains the windowed dims, yet tiling slices them.
  if (numPoints == 0 && hasWindows)
    trapIfStrict("slides a window over nothing", Mismatch{0, 2});
}

/// A linear index is lowest and highest in a corner of the nest.
void Walk::checkBounds() const {
  Dims corner(sizes.size(), 0);
  for (auto [array, map] : llvm::zip_equal(arrays, maps)) {
    Dims lows;
    Dims highs;
    for (AffineExpr expr : map.getResults()) {
      int64_t start = evaluate(expr, corner);
      lows.push_back(start);
      highs.push_back(start);
      for (auto [loop, size] : llvm::enumerate(sizes)) {
        corner[loop] = size - 1;
        int64_t change = multiplyAdd(start, -1, evaluate(expr, corner));
        int64_t &end = change < 0 ? lows.back() : highs.back();
        end = multiplyAdd(change, 1, end);
        corner[loop] = 0;
      }
    }
    array.at(highs);
    array.at(lows);
  }
}

void Walk::locateCells() {
  for (auto [cell, array, map] : llvm::zip_equal(cells, arrays, maps))
    cell = locate(array, map, point);
}

void Walk::findJumps() {
  jumps.assign(sizes.size() * arrays.size(), 0);
  for (auto [number, array] : llvm::enumerate(arrays)) {
    int64_t innerDistance = 0;
    for (size_t loop = sizes.size(); loop-- > 0;) {
      point[loop] = sizes[loop] > 1;
      int64_t stride = locate(array, maps[number], point) - cells[number];
      point[loop] = 0;
      jumps[loop * arrays.size() + number] = stride - innerDistance;
      innerDistance += stride * (sizes[loop] - 1);
    }
  }
}

Walk::Walk(ArrayRef<Array> arrays, ArrayRef<AffineMap> maps)
    : arrays(arrays), maps(maps), cells(arrays.size()) {
  for (const Array &array : arrays)
    ++array.buffer->numPins;
  findSizes();
  spend(static_cast<int64_t>(4 * arrays.size() * (1 + sizes.size())));
  if (numPoints == 0)
    return;
  point.assign(sizes.size(), 0);
  locateCells();
  if (numPoints > 1 && llvm::all_of(maps, [](AffineMap map) {
        return llvm::all_of(map.getResults(), isLinear);
      })) {
    checkBounds();
    findJumps();
  }
}

Walk::~Walk() {
  for (const Array &array : arrays)
    --array.buffer->numPins;
}

bool Walk::advance() {
  if (numVisited == numPoints)
    return false;
  spend(1);
  if (numVisited++ == 0)
    return true;

  size_t loop = sizes.size() - 1;
  while (++point[loop] == sizes[loop])
    point[loop--] = 0;
  if (jumps.empty()) {
    locateCells();
    return true;
  }
  const int64_t *jump = &jumps[loop * cells.size()];
  for (Scalar *&cell : cells)
    cell += *jump++;
  return true;
}
