//===- Walk.h - Visits the points of a loop nest --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INTERPRETER_WALK_H
#define SCALPEL_LIB_EQUIVALENCE_INTERPRETER_WALK_H

#include "Array.h"
#include "mlir/IR/AffineMap.h"

namespace mlir::scalpel::equivalence {

/// Steps through the points of a loop nest in row-major order, and finds the
/// cell that each array has at the point.
class Walk {
public:
  /// `maps` lead from a point to the indices of each array. The loops' sizes
  /// follow from the arrays; it traps if those do not fit together.
  Walk(ArrayRef<Array> arrays, ArrayRef<AffineMap> maps);
  Walk(const Walk &) = delete;
  Walk &operator=(const Walk &) = delete;
  ~Walk();

  /// Moves to the first or the next point, if there is one.
  bool advance();

  ArrayRef<int64_t> getPoint() const { return point; }
  Scalar &operator[](size_t array) const { return *cells[array]; }

private:
  void findSizes();
  void checkBounds() const;
  void locateCells();
  void findJumps();

  ArrayRef<Array> arrays;
  ArrayRef<AffineMap> maps;
  Dims sizes;
  Dims point;
  SmallVector<Scalar *, 4> cells;
  /// By loop and array, how far a cell moves when the loop advances and those
  /// inside it start again. Empty if a map is not linear.
  SmallVector<int64_t, 16> jumps;
  int64_t numVisited = 0;
  int64_t numPoints = 0;
};

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INTERPRETER_WALK_H
