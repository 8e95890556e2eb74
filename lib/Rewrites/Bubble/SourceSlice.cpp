//===- SourceSlice.cpp - What to take from the source ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceSlice.h"

namespace mlir::scalpel {

SmallVector<Range, 4> getTakenRanges(IndexBuilder &indices,
                                     const BubblePlan &plan) {
  tensor::ExtractSliceOp slice = plan.slice;
  SmallVector<Range, 4> ranges;
  for (const Progression &taken : plan.taken) {
    auto pick = [&](const IndexExpr &proven, auto getDynamic) -> OpFoldResult {
      std::optional<int64_t> constant = proven.getConstant();
      return constant ? indices.get(*constant)
                      : (slice.*getDynamic)(ranges.size());
    };
    using Op = tensor::ExtractSliceOp;
    ranges.push_back({pick(taken.offset, &Op::getDynamicOffset),
                      pick(taken.size, &Op::getDynamicSize),
                      pick(taken.stride, &Op::getDynamicStride)});
  }
  return ranges;
}

namespace {
/// The dims of one group of a reshape, read when they are first needed.
class Group {
public:
  Group(IndexBuilder &indices, Value expanded, ArrayRef<int64_t> members)
      : indices(indices), expanded(expanded), first(members.front()),
        dims(members.size()) {}

  void setDim(unsigned position, int64_t size) {
    dims[position] = indices.get(size);
  }

  OpFoldResult getDim(unsigned position) {
    if (!dims[position])
      dims[position] = indices.getDim(expanded, first + position);
    return dims[position];
  }

  /// The product of the dims from `position` on.
  OpFoldResult getVolumeFrom(unsigned position) {
    OpFoldResult volume = indices.get(1);
    for (unsigned inner = dims.size(); inner > position; --inner)
      volume = indices.multiply(volume, getDim(inner - 1));
    return volume;
  }

private:
  IndexBuilder &indices;
  Value expanded;
  int64_t first;
  SmallVector<OpFoldResult, 4> dims;
};

/// Fills in the numbers that a `Box` leaves to run time.
class BoxRanges {
public:
  BoxRanges(IndexBuilder &indices, const Box &box, Group group, Range flat)
      : indices(indices), box(box), group(std::move(group)), flat(flat) {
    for (auto [position, axis] : llvm::enumerate(box.axes))
      if (axis.extent)
        this->group.setDim(position, *axis.extent);
  }

  Range compute(unsigned position) {
    const BoxAxis &axis = box.axes[position];
    return {axis.offset ? indices.get(*axis.offset) : computeOffset(position),
            axis.size ? indices.get(*axis.size) : computeSize(position),
            axis.stride
                ? indices.get(*axis.stride)
                : divide(flat.stride, group.getVolumeFrom(position + 1))};
  }

private:
  OpFoldResult guard(OpFoldResult divisor) {
    bool isPositive = !box.mayBeEmpty && isa<Value>(divisor);
    return isPositive ? divisor : indices.atLeastOne(divisor);
  }
  OpFoldResult divide(OpFoldResult value, OpFoldResult divisor) {
    return indices.divide(value, guard(divisor));
  }

  OpFoldResult computeOffset(unsigned position) {
    if (isa<Attribute>(flat.offset) && isZeroInteger(flat.offset))
      return flat.offset;
    OpFoldResult rows = divide(flat.offset, group.getVolumeFrom(position + 1));
    if (position == box.outermost)
      return rows;
    return indices.getRemainder(rows, guard(group.getDim(position)));
  }

  OpFoldResult computeSize(unsigned position) {
    if (box.axes[position].role == BoxAxis::Role::Single)
      return indices.min(flat.size, indices.get(1));
    if (box.axes[position].role == BoxAxis::Role::Across)
      return group.getDim(position);
    OpFoldResult perRow = indices.get(1);
    for (auto [inner, axis] : llvm::enumerate(box.axes))
      if (axis.role == BoxAxis::Role::Across)
        perRow = indices.multiply(perRow, axis.size ? indices.get(*axis.size)
                                                    : group.getDim(inner));
    return divide(flat.size, perRow);
  }

  IndexBuilder &indices;
  const Box &box;
  Group group;
  Range flat;
};
} // namespace

static Range computeLine(IndexBuilder &indices, const Line &line, Group group,
                         ArrayRef<Range> box) {
  auto isZero = [](OpFoldResult index) {
    return isa<Attribute>(index) && isZeroInteger(index);
  };
  Range flat = {indices.get(0), indices.get(1), indices.get(1)};
  if (llvm::any_of(box, [&](const Range &range) { return isZero(range.size); }))
    flat.size = indices.get(0);
  for (auto [position, range] : llvm::enumerate(box)) {
    if (isZero(flat.size))
      break;
    if (!isZero(flat.offset))
      flat.offset = indices.multiply(flat.offset, group.getDim(position));
    flat.offset = indices.add(flat.offset, range.offset);
    flat.size = indices.multiply(flat.size, range.size);
  }
  if (line.mayOvershoot && !isZero(flat.size))
    flat.offset = indices.min(flat.offset, group.getVolumeFrom(0));
  if (line.fastestDim)
    flat.stride = indices.multiply(box[*line.fastestDim].stride,
                                   group.getVolumeFrom(*line.fastestDim + 1));

  // A dim that expands into a dynamic one must be dynamic, even if it is 0.
  if (llvm::any_of(box,
                   [](const Range &range) { return isa<Value>(range.size); }))
    flat.size = indices.getValue(flat.size);
  return flat;
}

SmallVector<Range, 4> computeSourceRanges(IndexBuilder &indices,
                                          const BubblePlan &plan,
                                          ArrayRef<Range> taken) {
  Value source = plan.reshape->getOperand(0);
  SmallVector<Range, 4> ranges;
  for (auto [box, members, flat] : llvm::zip(plan.boxes, plan.groups, taken)) {
    BoxRanges boxRanges(indices, box, Group(indices, source, members), flat);
    for (unsigned position : llvm::seq<unsigned>(members.size()))
      ranges.push_back(boxRanges.compute(position));
  }
  for (auto [line, members] : llvm::zip(plan.lines, plan.groups))
    ranges.push_back(computeLine(
        indices, line, Group(indices, plan.reshape->getResult(0), members),
        taken.slice(members.front(), members.size())));

  // A collapse to rank 0 has no groups, and takes the one element.
  if (plan.groups.empty())
    ranges.resize(cast<ShapedType>(source.getType()).getRank(),
                  {indices.get(0), indices.get(1), indices.get(1)});
  return ranges;
}

} // namespace mlir::scalpel
