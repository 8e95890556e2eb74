//===- Misfits.cpp - Why a slice is no box --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Misfits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::scalpel {

using llvm::formatv;

/// How far the search for the op that is to blame goes.
static constexpr size_t kMaxSuspects = 32;

/// Divisors of a dim are sought up to here, with their cofactors.
static constexpr int64_t kMaxTrialDivisor = 1 << 16;

/// Bounds beyond this only restate how wide an index is.
static constexpr int64_t kMaxMeaningfulBound = int64_t(1) << 48;

static std::string describeCount(IndexAlgebra &algebra,
                                 const IndexExpr &count) {
  auto [low, high] = algebra.getRange(count);
  if (std::optional<int64_t> constant = count.getConstant())
    return llvm::itostr(*constant);
  if (high > kMaxMeaningfulBound || low > high)
    return "a dynamic number";
  if (low < 1)
    return formatv("up to {0}", static_cast<int64_t>(high));
  return formatv("{0} to {1}", static_cast<int64_t>(low),
                 static_cast<int64_t>(high));
}

static std::string describeElements(const IndexExpr &count) {
  if (std::optional<int64_t> constant = count.getConstant())
    return formatv("{0} elements", *constant);
  return "a dynamic number of elements";
}

static std::string describeStride(const IndexExpr &stride) {
  std::optional<int64_t> constant = stride.getConstant();
  if (!constant)
    return " with a dynamic stride";
  return *constant == 1 ? "" : formatv(" with stride {0}", *constant).str();
}

static std::string describeOffset(IndexAlgebra &algebra,
                                  const IndexExpr &offset) {
  auto [modulus, remainder] = algebra.getCongruence(offset);
  if (modulus == 0)
    return formatv("offset {0}", remainder);
  if (modulus == 1)
    return "any offset";
  if (remainder == 0)
    return formatv("multiples of {0}", modulus);
  return formatv("{0} plus multiples of {1}", remainder, modulus);
}

static std::string describeDims(ArrayRef<IndexExpr> dims) {
  auto describe = [](const IndexExpr &dim) {
    return dim.getConstant() ? llvm::itostr(*dim.getConstant()) : "?";
  };
  return llvm::join(llvm::map_range(dims, describe), "x");
}

static std::string describeMisfit(IndexAlgebra &algebra,
                                  const Progression &taken,
                                  ArrayRef<IndexExpr> rowDims) {
  auto isLong = [](const IndexExpr &dim) { return dim.getConstant() != 1; };
  StringRef unit = llvm::count_if(rowDims, isLong) > 1 ? "plane" : "row";
  IndexExpr length = algebra.multiply(rowDims);
  bool isCertain = taken.offset.getConstant() && taken.size.getConstant() &&
                   taken.stride.getConstant() && length.getConstant();
  std::string outcome;
  if (taken.stride.getConstant() != 1)
    outcome = formatv("{0} differently from one {1} to the next",
                      isCertain ? "falls" : "can fall", unit);
  else if (!length.getConstant() || algebra.isAtMost(taken.size, length))
    outcome = formatv("{0} two {1}s", isCertain ? "spans" : "can span", unit);
  else
    outcome = formatv("{0} part of a {1} along with other {1}s",
                      isCertain ? "takes" : "can take", unit);
  return formatv("{0}s have {1} and the slice takes {2}{3} at {4}, so it {5}",
                 unit, describeElements(length),
                 describeCount(algebra, taken.size),
                 describeStride(taken.stride),
                 describeOffset(algebra, taken.offset), outcome);
}

/// The nearest index that `value` is computed from and that `isGuilty` accepts.
static Value findSuspect(OpFoldResult value,
                         function_ref<bool(Value)> isGuilty) {
  llvm::SetVector<Value> suspects;
  if (auto ssa = dyn_cast<Value>(value))
    suspects.insert(ssa);
  for (size_t next = 0; next < std::min(suspects.size(), kMaxSuspects);
       ++next) {
    Value suspect = suspects[next];
    if (isGuilty(suspect))
      return suspect;
    if (Operation *op = suspect.getDefiningOp())
      for (Value operand : op->getOperands())
        if (operand.getType().isIntOrIndex())
          suspects.insert(operand);
  }
  return {};
}

static bool isInductionVariable(Value value) {
  auto loop = dyn_cast_or_null<LoopLikeOpInterface>(
      value.getParentBlock()->getParentOp());
  std::optional<SmallVector<Value>> variables =
      loop ? loop.getLoopInductionVars() : std::nullopt;
  return variables && llvm::is_contained(*variables, value);
}

/// The sizes of the tiles from `start` to `end` that are all boxes: some rows
/// that divide their plane, or any number of the outermost dim's rows. Of the
/// latter only those next to `wanted` are listed.
static SmallVector<int64_t> getFittingTiles(ArrayRef<IndexExpr> dims,
                                            int64_t start, WideInt end,
                                            int64_t wanted) {
  dims = dims.drop_while([](auto &dim) { return dim.getConstant() == 1; });
  SmallVector<int64_t> tiles = {1};
  int64_t row = 1;
  for (const IndexExpr &dim : llvm::reverse(dims.drop_front())) {
    std::optional<int64_t> rows = dim.getConstant();
    if (!rows)
      return tiles;
    for (int64_t some = 1; some <= std::min(*rows / some, kMaxTrialDivisor);
         ++some)
      for (int64_t tile : {some * row, *rows / some * row})
        if (*rows % some == 0 && start % tile == 0)
          tiles.push_back(tile);
    row *= *rows;
    if (start % row != 0 || end % row != 0)
      return tiles;
  }
  tiles.push_back(std::max(wanted / row, int64_t(1)) * row);
  if (auto above = (IndexExpr(wanted / row * row) + row).getConstant())
    tiles.push_back(*above);
  return tiles;
}

/// "3 or 6", if `taken` is a tile and other sizes would fit.
static std::string describeNearestTiles(IndexAlgebra &algebra,
                                        const Progression &taken,
                                        ArrayRef<IndexExpr> dims) {
  int64_t step = algebra.getCongruence(taken.offset).modulus;
  WideInt start = algebra.getRange(taken.offset).low;
  if (taken.stride.getConstant() != 1 || step < 2 || start < 0 ||
      start > INT64_MAX || algebra.getRange(taken.size).high != step)
    return "";
  WideInt end = algebra.getRange(taken.offset + taken.size).high;
  // Threads beyond the end take empty tiles.
  end = std::min(end, algebra.getRange(algebra.multiply(dims)).high);
  SmallVector<int64_t> tiles =
      getFittingTiles(dims, static_cast<int64_t>(start), end, step);
  llvm::sort(tiles);
  std::string nearest =
      llvm::itostr(*std::prev(llvm::lower_bound(tiles, step)));
  if (auto *above = llvm::upper_bound(tiles, step); above != tiles.end())
    nearest += " or " + llvm::itostr(*above);
  return nearest;
}

/// Points at the arithmetic that hides a multiple, or else at the tiling loop.
static void blameOffset(Notes &notes, IndexFacts &facts, Range range,
                        const Progression &taken, ArrayRef<IndexExpr> dims) {
  IndexAlgebra &algebra = facts.getAlgebra();
  auto mayWrap = [&](Value value) {
    auto product = value.getDefiningOp<arith::MulIOp>();
    if (!product)
      return false;
    IndexExpr left = facts.getExpr(product.getLhs());
    IndexExpr exact = algebra.multiply(left, facts.getExpr(product.getRhs()));
    IndexExpr actual = facts.getExprIfNonNegative(value);
    return !(actual - exact).isZero() &&
           !(actual - algebra.unwrap(exact)).isZero();
  };
  for (OpFoldResult value : {range.offset, range.size})
    if (Value product = findSuspect(value, mayWrap)) {
      notes.push_back({product.getLoc(),
                       "this product may wrap, so it proves only a multiple of "
                       "a power of two; overflow<nsw> would prove more"});
      return;
    }

  Value variable = findSuspect(range.offset, isInductionVariable);
  if (!variable)
    return;
  std::string text = "the offset comes from this loop";
  std::string tiles = describeNearestTiles(algebra, taken, dims);
  if (!tiles.empty())
    text += formatv(
        "; a {0} of {1} would fit",
        range.offset == OpFoldResult(variable) ? "step" : "tile size", tiles);
  notes.push_back({variable.getParentBlock()->getParentOp()->getLoc(), text});
}

Refusal explainNoBox(IndexFacts &facts, const BubblePlan &plan, unsigned group,
                     GroupDims dims, Misfit misfit) {
  return Refusal([&facts, target = plan.slice, reshape = plan.reshape, group,
                  taken = plan.taken[group], dims = std::move(dims),
                  misfit](Notes &notes) {
    tensor::ExtractSliceOp slice = target;
    notes.push_back({slice.getLoc(),
                     describeMisfit(facts.getAlgebra(), taken,
                                    ArrayRef(dims).drop_front(misfit.dim))});
    notes.push_back(
        {reshape->getLoc(), formatv("this collapses {0} into dim {1}",
                                    describeDims(dims), group)});
    blameOffset(notes, facts,
                {slice.getMixedOffsets()[group], slice.getMixedSizes()[group],
                 slice.getMixedStrides()[group]},
                taken, dims);
  });
}

Refusal explainNoLine(IndexFacts &facts, const BubblePlan &plan, unsigned group,
                      GroupDims dims, Misfit misfit) {
  ArrayRef<int64_t> members = plan.groups[group];
  SmallVector<Progression, 4> box(
      ArrayRef(plan.taken).slice(members.front(), members.size()));
  return Refusal([&facts, loc = plan.slice->getLoc(), reshape = plan.reshape,
                  first = members.front(), group, box = std::move(box),
                  dims = std::move(dims), misfit](Notes &notes) {
    SmallVector<std::string> parts;
    for (unsigned dim = misfit.dim; dim < dims.size(); ++dim) {
      std::string whole = "from";
      if (std::optional<int64_t> size = dims[dim].getConstant())
        whole = formatv("of the {0} in", *size);
      parts.push_back(formatv("{0}{1} {2} dim {3}",
                              describeCount(facts.getAlgebra(), box[dim].size),
                              describeStride(box[dim].stride), whole,
                              first + dim));
    }
    notes.push_back(
        {loc, formatv("the slice takes {0}, so its elements need not "
                      "be evenly spaced in the source",
                      llvm::join(parts, " and "))});
    notes.push_back({reshape->getLoc(), formatv("this expands dim {0} into {1}",
                                                group, describeDims(dims))});
  });
}

} // namespace mlir::scalpel
