//===- Boxes.cpp - Slices before and after a reshape ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/Boxes.h"

#include "llvm/ADT/STLExtras.h"

#include <cstdlib>

namespace mlir::scalpel {

namespace {
/// Peels the dims of a group off a progression, innermost first. A box steps
/// through its innermost dim of more than one position first, so each dim has
/// at most one role that fits, and the search never goes back.
class BoxSearch {
public:
  BoxSearch(IndexAlgebra &algebra, const Progression &flat,
            ArrayRef<IndexExpr> dims);

  bool mayBeEmpty() const { return !isNonEmpty; }
  std::optional<BoxAxis> takeInner(unsigned position);
  BoxAxis takeOutermost();

private:
  BoxAxis takeSingle(bool mayHaveNoPosition) const;
  BoxAxis takeRun();
  std::optional<BoxAxis> takeAcross(const IndexExpr &dim,
                                    const IndexExpr &column);
  bool staysInRow(unsigned position, const IndexExpr &column);
  void dropStrideOfPoint();
  std::optional<int64_t> getQuotient(const IndexExpr &value) const;

  IndexAlgebra &algebra;
  ArrayRef<IndexExpr> dims;
  /// What is left to take, counted in rows of the dims that are peeled off.
  Progression rest;
  bool isNonEmpty;
  bool hasRun = false;
  bool mayHaveDividedByZero = false;
};
} // namespace

BoxSearch::BoxSearch(IndexAlgebra &algebra, const Progression &flat,
                     ArrayRef<IndexExpr> dims)
    : algebra(algebra), dims(dims), rest(flat),
      isNonEmpty(algebra.isAtMost(1, flat.size)) {
  // What reaches from end to end has only one place to start.
  if (!rest.offset.getConstant() && algebra.isAtMost(1, rest.stride) &&
      algebra.isAtMost(algebra.multiply(dims) - 1,
                       algebra.multiply(rest.size - 1, rest.stride)))
    rest.offset = 0;
  dropStrideOfPoint();
}

void BoxSearch::dropStrideOfPoint() {
  if (algebra.isAtMost(rest.size, 1))
    rest.stride = 0;
}

/// `2 * n / n` is 2 only if `n` is not 0; otherwise it is left to run time.
std::optional<int64_t> BoxSearch::getQuotient(const IndexExpr &value) const {
  return mayHaveDividedByZero ? std::nullopt : algebra.getConstant(value);
}

BoxAxis BoxSearch::takeSingle(bool mayHaveNoPosition) const {
  BoxAxis axis;
  if (mayBeEmpty() && mayHaveNoPosition)
    axis.size.reset();
  return axis;
}

BoxAxis BoxSearch::takeRun() {
  BoxAxis axis;
  axis.role = BoxAxis::Role::Run;
  axis.size = getQuotient(rest.size);
  if (!algebra.isAtMost(rest.size, 1))
    axis.stride = algebra.getConstant(rest.stride);
  hasRun = true;
  rest.stride = 0;
  return axis;
}

/// The same columns of each row, with the next row one stride on from the last.
std::optional<BoxAxis> BoxSearch::takeAcross(const IndexExpr &dim,
                                             const IndexExpr &column) {
  std::optional<int64_t> stride = algebra.getConstant(rest.stride);
  if (!stride || *stride == 0 || (!dim.getConstant() && *stride != 1))
    return std::nullopt;
  auto [count, gap] = algebra.divide(dim, std::abs(*stride));
  bool startsRow = *stride > 0 ? algebra.isAtMost(column + 1, *stride)
                               : algebra.isAtMost(dim + *stride, column);
  if (!gap.isZero() || !startsRow)
    return std::nullopt;
  auto [rows, partial] = algebra.divide(rest.size, count);
  if (!algebra.isEqual(partial, 0))
    return std::nullopt;

  BoxAxis axis;
  axis.role = BoxAxis::Role::Across;
  axis.size = count.getConstant();
  axis.stride = stride;
  rest.size = rows;
  rest.stride = *stride > 0 ? 1 : -1;
  dropStrideOfPoint();
  return axis;
}

/// Being in bounds, nothing runs off the first row's start or the last's end.
bool BoxSearch::staysInRow(unsigned position, const IndexExpr &column) {
  const IndexExpr &dim = dims[position];
  IndexExpr reach = algebra.multiply(rest.size - 1, rest.stride);
  bool endsInRow =
      algebra.isAtMost(rest.stride, 0) ||
      algebra.isAtMost(column + reach + 1, dim) ||
      algebra.isAtMost(rest.offset + reach + 1, dim) ||
      algebra.isAtMost(algebra.multiply(dims.take_front(position + 1)) - dim,
                       rest.offset);
  return endsInRow && (algebra.isAtMost(0, rest.stride) ||
                       algebra.isAtMost(0, column + reach) ||
                       algebra.isAtMost(rest.offset + 1, dim));
}

std::optional<BoxAxis> BoxSearch::takeInner(unsigned position) {
  const IndexExpr &dim = dims[position];
  bool mayBeZero = mayBeEmpty() && !algebra.isAtMost(1, dim);
  // An empty box starts at 0, from where no stride may lead backwards.
  if (mayBeZero && !algebra.isAtMost(0, rest.stride))
    return std::nullopt;

  auto [row, column] = algebra.divide(rest.offset, dim);
  auto [rowStride, columnStride] = algebra.divide(rest.stride, dim);
  std::optional<BoxAxis> axis;
  if (algebra.isEqual(columnStride, 0)) {
    axis = takeSingle(mayBeZero);
    // Only 1 divides 1. The stride that `takeAcross` leaves must stay constant.
    if (std::abs(rest.stride.getConstant().value_or(0)) != 1)
      rest.stride = rowStride;
  } else {
    axis = takeAcross(dim, column);
    if (!axis && staysInRow(position, column))
      axis = takeRun();
  }
  if (axis)
    axis->offset = getQuotient(column);
  rest.offset = row;
  mayHaveDividedByZero |= mayBeZero;
  return axis;
}

BoxAxis BoxSearch::takeOutermost() {
  BoxAxis axis = hasRun ? takeSingle(/*mayHaveNoPosition=*/true) : takeRun();
  axis.offset = getQuotient(rest.offset);
  return axis;
}

std::variant<Box, Misfit> findBox(IndexAlgebra &algebra,
                                  const Progression &flat,
                                  ArrayRef<IndexExpr> dims) {
  Box box;
  box.axes.resize(dims.size());
  if (flat.size.isZero() ||
      llvm::any_of(dims, [](const IndexExpr &dim) { return dim.isZero(); })) {
    for (BoxAxis &axis : box.axes)
      axis.size = 0;
    return box;
  }

  auto isUnit = [](const IndexExpr &dim) { return dim.getConstant() == 1; };
  box.outermost = llvm::find_if_not(dims.drop_back(), isUnit) - dims.begin();
  BoxSearch search(algebra, flat, dims);
  box.mayBeEmpty = search.mayBeEmpty();
  for (unsigned position = dims.size() - 1; position > box.outermost;
       --position) {
    if (!isUnit(dims[position])) {
      std::optional<BoxAxis> axis = search.takeInner(position);
      if (!axis)
        return Misfit{position};
      box.axes[position] = *axis;
    }
    box.axes[position].extent = dims[position].getConstant();
  }
  box.axes[box.outermost] = search.takeOutermost();
  return box;
}

static bool takesAtMostOne(IndexAlgebra &algebra, const Progression &taken,
                           const IndexExpr &dim) {
  return algebra.isAtMost(taken.size, 1) ||
         (algebra.isAtMost(1, taken.stride) &&
          (algebra.isAtMost(dim, taken.stride) ||
           algebra.isAtMost(dim, taken.offset + taken.stride)));
}

std::variant<Line, Misfit> findLine(IndexAlgebra &algebra,
                                    ArrayRef<Progression> box,
                                    ArrayRef<IndexExpr> dims) {
  Line line;
  bool isEmpty =
      llvm::any_of(box, [](const Progression &p) { return p.size.isZero(); });
  // `span` is where the line goes on after the dims that are read so far.
  IndexExpr weight = 1, span;
  bool hasInnerOffset = false;
  for (unsigned position : llvm::reverse(llvm::seq<unsigned>(dims.size()))) {
    const Progression &taken = box[position];
    if (!isEmpty && !takesAtMostOne(algebra, taken, dims[position])) {
      IndexExpr step = algebra.multiply(taken.stride, weight);
      if (line.fastestDim && !algebra.isEqual(step, span))
        return Misfit{position};
      line.fastestDim = line.fastestDim.value_or(position);
      span = algebra.multiply(step, taken.size);
    }
    line.mayOvershoot |= hasInnerOffset && !algebra.isAtMost(1, taken.size) &&
                         !algebra.isAtMost(taken.offset + 1, dims[position]);
    hasInnerOffset |= !taken.offset.isZero();
    weight = algebra.multiply(weight, dims[position]);
  }
  return line;
}

} // namespace mlir::scalpel
