//===- SourceSlice.cpp - What to take from the source ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceSlice.h"

namespace mlir::scalpel {

IndexRanges getTakenRanges(const BubblePlan &plan) {
  using Slice = tensor::ExtractSliceOp;
  Slice slice = plan.slice;
  IndexRanges ranges;
  auto pick = [&](const IndexExpr &proven, auto getDynamic) -> Index {
    if (std::optional<int64_t> constant = proven.getConstant())
      return *constant;
    return (slice.*getDynamic)(ranges.size());
  };
  for (const Progression &taken : plan.taken)
    ranges.push_back({pick(taken.offset, &Slice::getDynamicOffset),
                      pick(taken.size, &Slice::getDynamicSize),
                      pick(taken.stride, &Slice::getDynamicStride)});
  return ranges;
}

namespace {
/// The dims of one group of a reshape, read when they are first needed.
class Group {
public:
  Group(IndexBuilder &indices, Value expanded, ArrayRef<int64_t> members)
      : indices(indices), expanded(expanded), first(members.front()),
        dims(members.size()) {}

  void setDim(unsigned position, int64_t size) { dims[position] = size; }

  Index getDim(unsigned position) {
    if (!dims[position])
      dims[position] = indices.getDim(expanded, first + position);
    return *dims[position];
  }

  /// The product of the dims from `position` on.
  Index getVolumeFrom(unsigned position) {
    Index volume = 1;
    for (unsigned inner = dims.size(); inner > position; --inner)
      volume = indices.multiply(volume, getDim(inner - 1));
    return volume;
  }

private:
  IndexBuilder &indices;
  Value expanded;
  int64_t first;
  SmallVector<std::optional<Index>, 4> dims;
};

/// Fills in the numbers that a `Box` leaves to run time.
class BoxRanges {
public:
  BoxRanges(IndexBuilder &indices, const Box &box, Group &group,
            IndexRange flat)
      : indices(indices), box(box), group(group), flat(flat) {
    for (auto [position, axis] : llvm::enumerate(box.axes))
      if (axis.extent)
        group.setDim(position, *axis.extent);
  }

  IndexRange compute(unsigned position) {
    const BoxAxis &axis = box.axes[position];
    return {axis.offset ? *axis.offset : computeOffset(position),
            axis.size ? *axis.size : computeSize(position),
            axis.stride ? *axis.stride : countRows(flat.stride, position)};
  }

private:
  Index guard(Index divisor) {
    return divisor.value && !box.mayBeEmpty ? divisor
                                            : indices.atLeastOne(divisor);
  }

  /// `distance` in the flattened group, as steps along the dim at `position`.
  Index countRows(Index distance, unsigned position) {
    return indices.divide(distance, guard(group.getVolumeFrom(position + 1)));
  }

  Index computeOffset(unsigned position) {
    if (flat.offset.is(0))
      return 0;
    Index rows = countRows(flat.offset, position);
    if (position == box.outermost)
      return rows;
    return indices.getRemainder(rows, guard(group.getDim(position)));
  }

  Index computeSize(unsigned position) {
    if (box.axes[position].role == BoxAxis::Role::Single)
      return indices.min(flat.size, 1);
    if (box.axes[position].role == BoxAxis::Role::Across)
      return group.getDim(position);
    Index perRow = 1;
    for (auto [inner, axis] : llvm::enumerate(box.axes))
      if (axis.role == BoxAxis::Role::Across)
        perRow = indices.multiply(perRow,
                                  axis.size ? *axis.size : group.getDim(inner));
    return indices.divide(flat.size, guard(perRow));
  }

  IndexBuilder &indices;
  const Box &box;
  Group &group;
  IndexRange flat;
};
} // namespace

static IndexRange computeLine(IndexBuilder &indices, const Line &line,
                              Group &group, ArrayRef<IndexRange> box) {
  if (llvm::any_of(box, [](IndexRange range) { return range.size.is(0); }))
    return {0, 0, 1};
  IndexRange flat;
  for (auto [position, range] : llvm::enumerate(box)) {
    if (!flat.offset.is(0))
      flat.offset = indices.multiply(flat.offset, group.getDim(position));
    flat.offset = indices.add(flat.offset, range.offset);
    flat.size = indices.multiply(flat.size, range.size);
  }
  if (line.mayOvershoot)
    flat.offset = indices.min(flat.offset, group.getVolumeFrom(0));
  if (line.fastestDim && box[*line.fastestDim].stride.is(0))
    flat.stride = 0;
  else if (line.fastestDim)
    flat.stride = indices.multiply(box[*line.fastestDim].stride,
                                   group.getVolumeFrom(*line.fastestDim + 1));
  return flat;
}

IndexRanges computeSourceRanges(IndexBuilder &indices, const BubblePlan &plan,
                                ArrayRef<IndexRange> taken) {
  Value source = plan.reshape->getOperand(0);
  // A collapse to rank 0 has no groups, and takes the one element.
  IndexRanges ranges(cast<RankedTensorType>(source.getType()).getRank());
  for (auto [box, members, flat] : llvm::zip(plan.boxes, plan.groups, taken)) {
    Group group(indices, source, members);
    BoxRanges boxRanges(indices, box, group, flat);
    for (auto [position, dim] : llvm::enumerate(members))
      ranges[dim] = boxRanges.compute(position);
  }
  for (auto [line, members, flat] :
       llvm::zip(plan.lines, plan.groups, ranges)) {
    Group group(indices, plan.reshape->getResult(0), members);
    ArrayRef<IndexRange> box = taken.slice(members.front(), members.size());
    flat = computeLine(indices, line, group, box);
    // A dim that expands into a dynamic one must be dynamic, even if it is 0.
    if (llvm::any_of(box, [](IndexRange range) { return range.size.value; }))
      flat.size = indices.getValue(flat.size);
  }
  return ranges;
}

} // namespace mlir::scalpel
