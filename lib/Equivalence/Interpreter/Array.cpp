//===- Array.cpp - A tensor, vector or memref at run time -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Array.h"

#include "Runtime.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

static constexpr int64_t kCellSize = sizeof(Scalar);

Buffer::Buffer(int64_t size)
    : cells(std::allocator<Scalar>().allocate(size)), size(size) {
  std::uninitialized_fill_n(cells, size, Scalar::undefined(Uninitialized));
  Runtime &runtime = Runtime::get();
  runtime.buffers.push_back(*this);
  runtime.liveBytes += size * kCellSize;
}

void Buffer::release() {
  if (!cells)
    return;
  Runtime &runtime = Runtime::get();
  runtime.buffers.remove(*this);
  runtime.liveBytes -= size * kCellSize;
  std::allocator<Scalar>().deallocate(std::exchange(cells, nullptr), size);
}

Dims equivalence::getRowMajorStrides(ArrayRef<int64_t> sizes) {
  Dims strides(sizes.size(), 1);
  for (size_t dim = sizes.size(); dim > 1; --dim)
    strides[dim - 2] = multiplyAdd(strides[dim - 1], sizes[dim - 1]);
  return strides;
}

static int64_t multiplyAddOr(int64_t a, int64_t b, int64_t c,
                             int64_t ifOverflow) {
  int64_t result = 0;
  bool overflows =
      llvm::MulOverflow(a, b, result) || llvm::AddOverflow(result, c, result);
  return overflows ? ifOverflow : result;
}

int64_t equivalence::countElements(ArrayRef<int64_t> sizes) {
  int64_t count = 1;
  for (int64_t size : sizes) {
    if (size < 0)
      trap("uses the negative size " + Twine(size), Mismatch{size, 1});
    count = multiplyAddOr(count, size, 0, INT64_MAX);
  }
  return count;
}

void equivalence::requireSizes(ArrayRef<int64_t> found,
                               ArrayRef<int64_t> needed) {
  if (found.size() != needed.size())
    trap("finds rank " + Twine(found.size()) + " where it needs rank " +
         Twine(needed.size()));
  for (auto [dim, size] : llvm::enumerate(found))
    if (!check(ShapedType::isDynamic(needed[dim]) || size == needed[dim]))
      trap("finds size " + Twine(size) + " in dim " + Twine(dim) +
               " where it needs size " + Twine(needed[dim]),
           Mismatch{size, needed[dim]});
}

bool equivalence::isInside(ArrayRef<int64_t> index, ArrayRef<int64_t> sizes) {
  return llvm::all_of(llvm::zip(index, sizes), [](auto pair) {
    return std::get<0>(pair) >= 0 && std::get<0>(pair) < std::get<1>(pair);
  });
}

void equivalence::forEachIndex(ArrayRef<int64_t> sizes,
                               function_ref<void(ArrayRef<int64_t>)> visit) {
  Dims index(sizes.size(), 0);
  for (int64_t left = countElements(sizes); left > 0; --left) {
    spend(4);
    visit(index);
    for (size_t dim = sizes.size(); dim-- > 0;) {
      if (++index[dim] < sizes[dim])
        break;
      index[dim] = 0;
    }
  }
}

/// The lowest and highest position that a non-empty view reaches.
static std::pair<int64_t, int64_t> getReach(const Array &view) {
  int64_t low = view.offset;
  int64_t high = view.offset;
  for (auto [size, stride] : llvm::zip_equal(view.sizes, view.strides)) {
    int64_t &end = stride < 0 ? low : high;
    end = multiplyAddOr(size - 1, stride, end,
                        stride < 0 ? INT64_MIN : INT64_MAX - 1);
  }
  return {low, high};
}

/// Takes the layout's static offset and strides, and packs the other dims.
static void applyLayout(Array &array, StridedLayoutAttr layout) {
  // An offset other than zero shows whether the payload heeds it.
  array.offset =
      ShapedType::isStatic(layout.getOffset()) ? layout.getOffset() : 3;
  int64_t packed = 1;
  for (size_t dim = array.getRank(); dim-- > 0;) {
    int64_t stride = layout.getStrides()[dim];
    array.strides[dim] = ShapedType::isStatic(stride) ? stride : packed;
    packed =
        std::max(packed, multiplyAdd(array.strides[dim], array.sizes[dim]));
  }

  Dims order = llvm::to_vector<4>(llvm::seq<int64_t>(array.getRank()));
  llvm::sort(order, [&](int64_t a, int64_t b) {
    return std::abs(array.strides[a]) < std::abs(array.strides[b]);
  });
  int64_t span = 0;
  for (int64_t dim : order) {
    int64_t stride = std::abs(array.strides[dim]);
    if (array.sizes[dim] > 1 && stride <= span && stride != 0)
      trap("needs a layout whose elements overlap", Mismatch{span + 1, stride});
    span = multiplyAdd(array.sizes[dim] - 1, stride, span);
  }
}

Array Array::allocate(Element element, ArrayRef<int64_t> sizes,
                      StridedLayoutAttr layout) {
  Array array;
  array.element = element;
  array.sizes.assign(sizes);
  array.strides = getRowMajorStrides(sizes);
  int64_t numCells = countElements(sizes);
  if (layout)
    applyLayout(array, layout);
  if (layout && numCells > 0) {
    auto [low, high] = getReach(array);
    if (low < 0)
      trap("needs a layout that starts before its buffer");
    numCells = high + 1;
  }

  Runtime &runtime = Runtime::get();
  if (numCells > (runtime.maxBytes - runtime.liveBytes) / kCellSize)
    trap("allocates " + Twine(numCells) +
             " elements, which exceeds the memory limit of " +
             Twine(runtime.maxBytes >> 20) + " MiB",
         std::nullopt, Trap::OutOfMemory);
  spend(16 + numCells / 2);
  array.buffer = std::make_shared<Buffer>(numCells);
  return array;
}

int64_t Array::getNumElements() const { return countElements(sizes); }

Scalar *Array::getData() const {
  if (!buffer->cells)
    trap("uses a buffer after its deallocation");
  return buffer->cells + (isEmpty() ? 0 : origin + offset);
}

[[noreturn]] static void trapOutOfBounds(int64_t index, size_t dim,
                                         int64_t size) {
  trap("goes out of bounds, to index " + Twine(index) + " of dim " +
           Twine(dim) + ", which has size " + Twine(size),
       Mismatch{size, multiplyAdd(index, 1, 1)});
}

/// The distance in cells from the first element to that at the leading indices.
static int64_t locate(const Array &array, ArrayRef<int64_t> indices) {
  int64_t position = 0;
  for (auto [dim, index] : llvm::enumerate(indices)) {
    if (!check(index >= 0 && index < array.sizes[dim]))
      trapOutOfBounds(index, dim, array.sizes[dim]);
    position = multiplyAdd(index, array.strides[dim], position);
  }
  return position;
}

Scalar &Array::at(ArrayRef<int64_t> indices) const {
  return getData()[locate(*this, indices)];
}

Array Array::slice(ArrayRef<int64_t> offsets, ArrayRef<int64_t> newSizes,
                   ArrayRef<int64_t> steps) const {
  bool touchesNothing = countElements(newSizes) == 0;
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    int64_t first = offsets[dim];
    int64_t last = multiplyAddOr(std::max<int64_t>(newSizes[dim] - 1, 0),
                                 steps[dim], first, INT64_MAX);
    for (int64_t index : {last, first}) {
      if (check(index >= 0 &&
                (index < size || (index == size && !newSizes[dim]))))
        continue;
      if (!touchesNothing || Runtime::get().options.isStrict)
        trapOutOfBounds(index, dim, size);
    }
  }

  Array view = *this;
  view.sizes.assign(newSizes);
  for (auto [dim, stride] : llvm::enumerate(strides)) {
    view.offset = multiplyAdd(offsets[dim], stride, view.offset);
    view.strides[dim] = multiplyAdd(steps[dim], stride);
  }
  return view;
}

Array Array::withoutDims(const llvm::SmallBitVector &dropped) const {
  Dims kept;
  for (size_t dim = 0; dim < getRank(); ++dim)
    if (!dropped[dim])
      kept.push_back(static_cast<int64_t>(dim));
  return transposed(kept);
}

Array Array::subarray(ArrayRef<int64_t> position) const {
  int64_t distance = locate(*this, position);
  Array view = transposed(llvm::to_vector<4>(llvm::seq<int64_t>(
      static_cast<int64_t>(position.size()), static_cast<int64_t>(getRank()))));
  view.offset = multiplyAdd(distance, 1, offset);
  return view;
}

Array Array::transposed(ArrayRef<int64_t> permutation) const {
  Array view{buffer, origin, offset, {}, {}, element};
  for (int64_t dim : permutation) {
    view.sizes.push_back(sizes[dim]);
    view.strides.push_back(strides[dim]);
  }
  return view;
}

Array Array::broadcast(ArrayRef<int64_t> newSizes) const {
  Array view{buffer, origin, offset, Dims(newSizes), {}, element};
  view.strides.assign(newSizes.size() - getRank(), 0);
  for (auto [size, stride] : llvm::zip_equal(sizes, strides))
    view.strides.push_back(size == 1 ? 0 : stride);
  return view;
}

Array Array::reshaped(ArrayRef<int64_t> newSizes) const {
  int64_t found = getNumElements();
  int64_t needed = countElements(newSizes);
  if (found != needed)
    trap("reshapes " + Twine(found) + " elements into " + Twine(needed),
         Mismatch{found, needed});
  return {buffer, origin, offset, Dims(newSizes), getRowMajorStrides(newSizes),
          element};
}

Array Array::reinterpreted(int64_t newOffset, ArrayRef<int64_t> newSizes,
                           ArrayRef<int64_t> newStrides) const {
  Array view{buffer,         origin,           newOffset,
             Dims(newSizes), Dims(newStrides), element};
  if (view.getNumElements() == 0)
    return view;
  auto [low, high] = getReach(view);
  int64_t numCells = buffer->size - origin;
  if (low < 0 || high >= numCells)
    trap("goes out of bounds, to element " + Twine(low < 0 ? low : high) +
             " of a buffer of " + Twine(numCells),
         Mismatch{numCells, multiplyAdd(high, 1, 1)});
  return view;
}

Array Array::clone(StridedLayoutAttr layout) const {
  Array copy = allocate(element, sizes, layout);
  copy.copyFrom(*this);
  return copy;
}

Array &Array::makeUnique() {
  if (buffer.use_count() > 1)
    *this = clone();
  return *this;
}

void Array::requireWritable() const {
  if (buffer->isReadOnly)
    trap("writes to constant memory");
}

/// Copies the dims from `dim` on. It recurses no deeper than the rank.
static void copyDims(const Array &to, Scalar *toCell, const Array &from,
                     const Scalar *fromCell, size_t dim) {
  for (int64_t index = 0; index < to.sizes[dim]; ++index) {
    Scalar *target = toCell + index * to.strides[dim];
    const Scalar *source = fromCell + index * from.strides[dim];
    if (dim + 1 == to.getRank())
      *target = *source;
    else
      copyDims(to, target, from, source, dim + 1);
  }
}

void Array::copyFrom(const Array &source) const {
  requireSizes(source.sizes, sizes);
  if (isEmpty())
    return;
  requireWritable();
  spend(4 + getNumElements() / 2);
  if (getRank() == 0)
    *getData() = *source.getData();
  else
    copyDims(*this, getData(), source, source.getData(), 0);
}

void Array::fill(Scalar scalar) const {
  Array one = allocate(element, {});
  *one.getData() = scalar;
  copyFrom(one.broadcast(sizes));
}
