//===- Array.h - A tensor, vector or memref at run time -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INTERPRETER_ARRAY_H
#define SCALPEL_LIB_EQUIVALENCE_INTERPRETER_ARRAY_H

#include "Scalar.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/ilist_node.h"

#include <memory>

namespace mlir::scalpel::equivalence {

/// Sizes, strides, offsets or indices: a number for each dim.
using Dims = SmallVector<int64_t, 4>;

/// An allocation, which counts against the memory limit until it is released.
struct Buffer : llvm::ilist_node<Buffer> {
  explicit Buffer(int64_t size);
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer() { release(); }

  void release();

  /// Null once released.
  Scalar *cells;
  int64_t size;
  bool isReadOnly = false;
  /// How many running ops point into the cells.
  unsigned numPins = 0;
};

/// A strided view of cells. Every operation checks its operands and traps, so
/// the elements of an array always lie inside its buffer.
///
/// Tensors and vectors are contiguous, and share a buffer until one of them is
/// written; see `makeUnique`.
struct Array {
  /// An uninitialized array. `layout` may be null, for row-major.
  static Array allocate(Element element, ArrayRef<int64_t> sizes,
                        StridedLayoutAttr layout = {});

  size_t getRank() const { return sizes.size(); }
  int64_t getNumElements() const;
  bool isEmpty() const { return llvm::is_contained(sizes, 0); }

  /// The first cell. Traps if the buffer was deallocated.
  Scalar *getData() const;
  Scalar &at(ArrayRef<int64_t> indices) const;
  /// The cells of a contiguous array.
  MutableArrayRef<Scalar> getCells() const {
    return {getData(), static_cast<size_t>(getNumElements())};
  }

  /// Views of the same buffer.
  Array slice(ArrayRef<int64_t> offsets, ArrayRef<int64_t> sizes,
              ArrayRef<int64_t> steps) const;
  Array withoutDims(const llvm::SmallBitVector &dropped) const;
  /// Fixes the leading dims.
  Array subarray(ArrayRef<int64_t> position) const;
  /// Dim `i` of the result is dim `permutation[i]` of this array.
  Array transposed(ArrayRef<int64_t> permutation) const;
  /// Repeats the elements along new leading dims and along unit dims.
  Array broadcast(ArrayRef<int64_t> newSizes) const;
  /// The same elements in row-major order. Only for a contiguous array.
  Array reshaped(ArrayRef<int64_t> newSizes) const;
  Array reinterpreted(int64_t newOffset, ArrayRef<int64_t> newSizes,
                      ArrayRef<int64_t> newStrides) const;

  /// A copy in a buffer of its own.
  Array clone(StridedLayoutAttr layout = {}) const;
  /// Copies the elements if another array could see a write to them.
  Array &makeUnique();
  void requireWritable() const;
  void copyFrom(const Array &source) const;
  void fill(Scalar scalar) const;

  std::shared_ptr<Buffer> buffer;
  /// Only `memref.view` moves the origin that `offset` counts from.
  int64_t origin = 0;
  int64_t offset = 0;
  Dims sizes;
  Dims strides;
  Element element;
};

/// Arithmetic on offsets and strides. Those of an empty array and of a unit dim
/// are arbitrary, so it may wrap.
inline int64_t multiplyAdd(int64_t a, int64_t b, int64_t c = 0) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * b + c);
}

Dims getRowMajorStrides(ArrayRef<int64_t> sizes);

/// The product of `sizes`, saturated. Traps on a negative size.
int64_t countElements(ArrayRef<int64_t> sizes);

/// Traps unless the sizes are the same, except where `needed` is dynamic.
void requireSizes(ArrayRef<int64_t> found, ArrayRef<int64_t> needed);

bool isInside(ArrayRef<int64_t> index, ArrayRef<int64_t> sizes);

/// Calls `visit` for each index of a box, in row-major order.
void forEachIndex(ArrayRef<int64_t> sizes,
                  function_ref<void(ArrayRef<int64_t>)> visit);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INTERPRETER_ARRAY_H
