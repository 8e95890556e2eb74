//===- Plan.cpp - Whether a slice can pass a reshape ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Misfits.h"

#include <functional>

namespace mlir::scalpel {

/// How many casts may stand between a slice and its reshape.
static constexpr unsigned kMaxCasts = 8;

Operation *getReshape(tensor::ExtractSliceOp slice) {
  Value source = slice.getSource();
  for (unsigned casts = 0; casts < kMaxCasts; ++casts) {
    auto cast = source.getDefiningOp<tensor::CastOp>();
    if (!cast || !isa<RankedTensorType>(cast.getSource().getType()))
      break;
    source = cast.getSource();
  }
  Operation *op = source.getDefiningOp();
  return isa_and_nonnull<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op)
             ? op
             : nullptr;
}

static Refusal explainNoReshape(tensor::ExtractSliceOp slice) {
  Operation *source = slice.getSource().getDefiningOp();
  if (!source)
    return Refusal(slice, "the slice reads a block argument, not a "
                          "tensor.collapse_shape or tensor.expand_shape");
  return Refusal(slice,
                 "the slice reads a {0}, not a tensor.collapse_shape or "
                 "tensor.expand_shape",
                 source->getName().getStringRef())
      .then(Refusal(source, "this is what it reads"));
}

/// `value` as a constant, if it is proven to be one.
static IndexExpr simplify(IndexFacts &facts, const IndexExpr &value) {
  std::optional<int64_t> constant = facts.getAlgebra().getConstant(value);
  return constant ? *constant : value;
}

static std::vector<Progression> readSlice(tensor::ExtractSliceOp slice,
                                          IndexFacts &facts) {
  std::vector<Progression> taken(slice.getStaticSizes().size());
  auto read = [&](IndexExpr Progression::*field, ArrayRef<int64_t> numbers,
                  ValueRange values) {
    auto value = values.begin();
    for (auto [dim, number] : llvm::zip_equal(taken, numbers)) {
      if (ShapedType::isStatic(number))
        dim.*field = number;
      else
        dim.*field =
            simplify(facts, field == &Progression::stride
                                ? facts.getExpr(*value++)
                                : facts.getExprIfNonNegative(*value++));
    }
  };
  read(&Progression::offset, slice.getStaticOffsets(), slice.getOffsets());
  read(&Progression::size, slice.getStaticSizes(), slice.getSizes());
  read(&Progression::stride, slice.getStaticStrides(), slice.getStrides());
  return taken;
}

static GroupDims readGroup(IndexFacts &facts, Value expanded,
                           ArrayRef<int64_t> group) {
  ArrayRef<int64_t> shape =
      cast<RankedTensorType>(expanded.getType()).getShape();
  GroupDims dims(shape.slice(group.front(), group.size()));
  for (auto [size, dim] : llvm::zip_equal(dims, group))
    if (ShapedType::isDynamic(shape[dim]))
      size = simplify(facts, facts.getDim(expanded, dim));
  return dims;
}

static std::vector<ReassociationIndices> readGroups(ArrayAttr reassociation) {
  std::vector<ReassociationIndices> groups(reassociation.size());
  int64_t dim = 0;
  for (auto [group, members] : llvm::zip_equal(groups, reassociation)) {
    group.resize(cast<ArrayAttr>(members).size());
    for (int64_t &member : group)
      member = dim++;
  }
  return groups;
}

/// Whether the constants among `numbers` multiply to an index, and none is
/// negative. No tensor type could be formed otherwise.
static bool areCountable(ArrayRef<IndexExpr> numbers) {
  int64_t product = 1;
  return llvm::none_of(numbers, [&](const IndexExpr &number) {
    int64_t constant = number.getConstant().value_or(1);
    return constant < 0 ||
           llvm::MulOverflow(product, std::max<int64_t>(constant, 1), product);
  });
}

static Refusal explainUncountable(const BubblePlan &plan, unsigned group) {
  return Refusal(plan.slice,
                 "a size or dim of group {0} is negative, or their "
                 "product does not fit an index",
                 group)
      .then(Refusal(plan.reshape, "the group belongs to this reshape"));
}

/// A slice's offset and size are not negative, which can say more about the
/// size. That is a second try, since the offset may refer to the size as it is.
static std::variant<Box, Misfit> findBoxInBounds(IndexAlgebra &algebra,
                                                 const Progression &taken,
                                                 ArrayRef<IndexExpr> dims) {
  std::variant<Box, Misfit> found = findBox(algebra, taken, dims);
  if (std::holds_alternative<Box>(found) || taken.size.getConstant())
    return found;
  IndexExpr size = algebra.assumeNonNegative(algebra.unwrapMinimum(taken.size),
                                             taken.offset);
  return findBox(algebra, {taken.offset, size, taken.stride}, dims);
}

static OrRefusal<BubblePlan> planCollapse(BubblePlan plan, IndexFacts &facts) {
  plan.boxes.reserve(plan.groups.size());
  for (auto [group, taken] : llvm::enumerate(plan.taken)) {
    GroupDims dims =
        readGroup(facts, plan.reshape->getOperand(0), plan.groups[group]);
    if (!areCountable(dims) || !areCountable(taken.size))
      return explainUncountable(plan, group);
    if (llvm::any_of(dims, std::mem_fn(&IndexExpr::isZero)) &&
        taken.size.getConstant() > 0)
      return Refusal(plan.slice,
                     "the slice takes {0} from dim {1}, which has no elements",
                     *taken.size.getConstant(), group)
          .then(Refusal(plan.reshape, "this collapses a dim of size 0"));
    std::variant<Box, Misfit> found =
        findBoxInBounds(facts.getAlgebra(), taken, dims);
    if (auto *misfit = std::get_if<Misfit>(&found))
      return explainNoBox(facts, plan, group, std::move(dims), *misfit);
    plan.boxes.push_back(std::get<Box>(std::move(found)));
  }
  return plan;
}

static OrRefusal<BubblePlan> planExpand(BubblePlan plan, IndexFacts &facts) {
  auto sizes = llvm::map_to_vector<4>(
      plan.taken, [](const Progression &taken) { return taken.size; });
  auto isOne = [](const IndexExpr &size) { return size.getConstant() == 1; };
  if (plan.groups.empty() && !llvm::all_of(sizes, isOne))
    return Refusal(plan.slice, "the slice may not take exactly one element, as "
                               "a slice of rank 0 does")
        .then(Refusal(plan.reshape, "this expands a tensor of rank 0"));

  for (auto [group, members] : llvm::enumerate(plan.groups)) {
    GroupDims dims = readGroup(facts, plan.reshape->getResult(0), members);
    if (!areCountable(dims) ||
        !areCountable(ArrayRef(sizes).slice(members.front(), members.size())))
      return explainUncountable(plan, group);
    std::variant<Line, Misfit> found = findLine(
        facts.getAlgebra(),
        ArrayRef(plan.taken).slice(members.front(), members.size()), dims);
    if (auto *misfit = std::get_if<Misfit>(&found))
      return explainNoLine(facts, plan, group, std::move(dims), *misfit);
    plan.lines.push_back(std::get<Line>(found));
  }
  return plan;
}

OrRefusal<BubblePlan> planBubble(tensor::ExtractSliceOp slice,
                                 IndexFacts &facts) {
  BubblePlan plan;
  plan.slice = slice;
  plan.reshape = getReshape(slice);
  if (!plan.reshape)
    return explainNoReshape(slice);
  plan.taken = readSlice(slice, facts);
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(plan.reshape)) {
    plan.groups = readGroups(collapse.getReassociation());
    return planCollapse(std::move(plan), facts);
  }
  plan.groups =
      readGroups(cast<tensor::ExpandShapeOp>(plan.reshape).getReassociation());
  return planExpand(std::move(plan), facts);
}

} // namespace mlir::scalpel
