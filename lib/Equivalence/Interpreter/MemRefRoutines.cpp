//===- MemRefRoutines.cpp - Runs the ops on buffers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Kernel.h"
#include "Runtime.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

static void run(memref::AllocOp op, Call &call) {
  call.setResult(call.allocateResult(op.getDynamicSizes()));
}

static void run(memref::AllocaOp op, Call &call) {
  call.setResult(call.allocateResult(op.getDynamicSizes()));
}

static void deallocate(const Array &array) {
  array.getData();
  array.requireWritable();
  if (array.buffer->numPins)
    trap("deallocates a buffer that is in use");
  array.buffer->release();
}

static void run(memref::DeallocOp op, Call &call) {
  deallocate(call.getArray(op.getMemref()));
}

static void run(bufferization::DeallocOp op, Call &call) {
  SmallPtrSet<Buffer *, 4> owned;
  for (auto [memref, condition] :
       llvm::zip_equal(op.getMemrefs(), op.getConditions()))
    if (call.getIndex(condition))
      owned.insert(call.getArray(memref).buffer.get());
  for (auto [number, retained] : llvm::enumerate(op.getRetained()))
    call.setIndex(owned.contains(call.getArray(retained).buffer.get()), number);
  for (Value retained : op.getRetained())
    owned.erase(call.getArray(retained).buffer.get());
  for (Value memref : op.getMemrefs())
    if (owned.erase(call.getArray(memref).buffer.get()))
      deallocate(call.getArray(memref));
}

static void run(memref::ReallocOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  Array result = call.allocateResult(op->getOperands().drop_front());
  int64_t kept = std::min(source.sizes[0], result.sizes[0]);
  result.slice(0, kept, 1).copyFrom(source.slice(0, kept, 1));
  deallocate(source);
  call.setResult(std::move(result));
}

static void run(memref::LoadOp op, Call &call) {
  Array &array = call.getArray(op.getMemref());
  Dims indices = call.getIndices(op.getIndices());
  if (indices.size() == array.getRank() && !call.getResults().front().isArray)
    call.setScalar(array.at(indices));
  else
    call.setResult(array.subarray(indices).clone());
}

static void run(memref::StoreOp op, Call &call) {
  Array &array = call.getArray(op.getMemref());
  Dims indices = call.getIndices(op.getIndices());
  array.requireWritable();
  if (isa<VectorType>(op.getValue().getType()))
    array.subarray(indices).copyFrom(call.getArray(op.getValue()));
  else
    array.at(indices) = call.getScalar(op.getValue());
}

static void run(memref::CopyOp op, Call &call) {
  Array &source = call.getArray(op.getSource());
  Array &target = call.getArray(op.getTarget());
  target.copyFrom(source.buffer == target.buffer ? source.clone() : source);
}

static void run(memref::CastOp op, Call &call) {
  Array &array = call.getArray(op.getSource());
  auto type = dyn_cast<MemRefType>(op.getType());
  if (type && !array.isEmpty()) {
    requireSizes(array.sizes, getArrayShape(type));
    StridedLayoutAttr layout = getLayout(type);
    Dims strides =
        layout ? Dims(layout.getStrides()) : getRowMajorStrides(array.sizes);
    int64_t offset = layout ? layout.getOffset() : 0;
    bool fits = ShapedType::isDynamic(offset) || offset == array.offset;
    for (auto [size, found, needed] :
         llvm::zip(array.sizes, array.strides, strides))
      fits &= size == 1 || ShapedType::isDynamic(needed) || found == needed;
    if (!fits)
      trap("casts a memref to a layout that it does not have");
  }
  call.setResult(array);
}

static void run(memref::ReinterpretCastOp op, Call &call) {
  call.setResult(
      call.getArray(op.getSource())
          .reinterpreted(
              call.getIndices(op.getStaticOffsets(), op.getOffsets()).front(),
              call.getIndices(op.getStaticSizes(), op.getSizes()),
              call.getIndices(op.getStaticStrides(), op.getStrides())));
}

static void run(memref::ExtractStridedMetadataOp op, Call &call) {
  Array &array = call.getArray(op.getSource());
  // The base of an empty buffer has no element, so give it one of its own.
  bool hasCell = array.buffer->size > array.origin;
  call.setResult(hasCell ? array.reinterpreted(0, {}, {})
                         : Array::allocate(array.element, {}));
  unsigned number = 1;
  call.setIndex(array.offset, number++);
  for (int64_t value : llvm::concat<int64_t>(array.sizes, array.strides))
    call.setIndex(value, number++);
}

static void run(memref::ExtractAlignedPointerAsIndexOp op, Call &call) {
  call.setIndex(
      reinterpret_cast<intptr_t>(call.getArray(op.getSource()).buffer.get()));
}

static void run(memref::TransposeOp op, Call &call) {
  Dims permutation;
  for (AffineExpr expr : op.getPermutation().getResults())
    permutation.push_back(cast<AffineDimExpr>(expr).getPosition());
  call.setResult(call.getArray(op.getIn()).transposed(permutation));
}

static void run(memref::ViewOp op, Call &call) {
  Array bytes = call.getArray(op.getSource());
  int64_t shift = call.getIndex(op.getByteShift());
  if (shift < 0 || shift > bytes.sizes[0])
    trap("goes out of bounds, to byte " + Twine(shift) + " of " +
         Twine(bytes.sizes[0]));
  bytes.element = call.getResults().front().element;
  int64_t size = bytes.element.getNumBytes();
  if (shift % size != 0)
    trap("views misaligned memory", Mismatch{shift, 0});
  Dims sizes = call.getIndices(op.getType().getShape(), op.getSizes());
  if (int64_t count = countElements(sizes);
      count > (bytes.sizes[0] - shift) / size)
    trap("views " + Twine(count) + " elements in " +
         Twine(bytes.sizes[0] - shift) + " bytes");
  bytes.origin = shift / size;
  call.setResult(bytes.reinterpreted(0, sizes, getRowMajorStrides(sizes)));
}

/// A cell holds one element of any type, so memory can only be viewed if it is
/// always viewed as the same type.
static bool viewsScratchMemory(memref::ViewOp op) {
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(
             op.getSource().getDefiningOp()) &&
         !isa<VectorType>(op.getType().getElementType()) &&
         llvm::all_of(op.getSource().getUsers(), [&](Operation *user) {
           auto view = dyn_cast<memref::ViewOp>(user);
           return view ? view.getType().getElementType() ==
                             op.getType().getElementType()
                       : isa<memref::DeallocOp>(user);
         });
}

/// Replaces an element by `update` of it, and returns the old one.
template <typename Op>
static void modify(Op op, Call &call, function_ref<Scalar(Scalar)> update) {
  Array &array = call.getArray(op.getMemref());
  array.requireWritable();
  Dims indices = call.getIndices(op.getIndices());
  Scalar old = array.at(indices);
  Scalar updated = update(old);
  array.at(indices) = updated;
  call.setScalar(old);
}

static void run(memref::GenericAtomicRMWOp op, Call &call) {
  modify(op, call, [&](Scalar old) {
    call[call.getArguments(0).front()] = old;
    return call[call.run(0).front()];
  });
}

static Routine getAtomicRoutine(memref::AtomicRMWOp op) {
  // There is none for `assign`.
  std::optional<Kernel> kernel = Kernel::get(
      ("arith." + arith::stringifyAtomicRMWKind(op.getKind())).str(),
      Element::of(op.getType()));
  return [op, kernel](Call &call) mutable {
    Scalar value = call.getScalar(op.getValue());
    modify(op, call,
           [&](Scalar old) { return kernel ? (*kernel)(old, value) : value; });
  };
}

static void run(memref::DistinctObjectsOp op, Call &call) {
  for (auto [number, operand] : llvm::enumerate(call.getOperands()))
    call.setResult(call.take(operand), number);
}

static void runClone(Call &call) {
  call.setResult(call.getArray(call.getOperands()[0].value)
                     .clone(getLayout(call.getResults()[0].value.getType())));
}

Array equivalence::getGlobal(Operation *op) {
  auto &statics = Runtime::get().statics;
  if (!statics.contains(op)) {
    auto global = cast<memref::GlobalOp>(op);
    MemRefType type = global.getType();
    Array array = Array::allocate(Element::of(type), getArrayShape(type),
                                  getLayout(type));
    if (auto elements = dyn_cast<ElementsAttr>(global.getInitialValueAttr()))
      array.copyFrom(makeArray(elements));
    array.buffer->isReadOnly = global.getConstant();
    statics[op] = std::move(array);
  }
  return statics[op];
}

static Routine getGlobalRoutine(memref::GetGlobalOp op) {
  auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  if (!global || global.isExternal() ||
      (!global.isUninitialized() &&
       !canMakeArray(global.getInitialValueAttr())))
    return nullptr;
  return [global](Call &call) { call.setResult(getGlobal(global)); };
}

Routine equivalence::getMemRefRoutine(Operation *op) {
  auto bind = [](auto op) -> Routine {
    return [op](Call &call) { run(op, call); };
  };
  return TypeSwitch<Operation *, Routine>(op)
      .Case<bufferization::DeallocOp, memref::AllocOp, memref::AllocaOp,
            memref::CastOp, memref::CopyOp, memref::DeallocOp,
            memref::DistinctObjectsOp, memref::ExtractAlignedPointerAsIndexOp,
            memref::ExtractStridedMetadataOp, memref::GenericAtomicRMWOp,
            memref::LoadOp, memref::ReallocOp, memref::ReinterpretCastOp,
            memref::StoreOp, memref::TransposeOp>(bind)
      .Case([&](memref::ViewOp op) {
        return viewsScratchMemory(op) ? bind(op) : nullptr;
      })
      .Case<bufferization::CloneOp, bufferization::ToBufferOp,
            bufferization::ToTensorOp>([](auto) { return runClone; })
      .Case<bufferization::DeallocTensorOp, memref::PrefetchOp>(
          [](auto) { return [](Call &) {}; })
      .Case([](memref::AtomicRMWOp op) { return getAtomicRoutine(op); })
      .Case([](memref::GetGlobalOp op) { return getGlobalRoutine(op); })
      .Default(nullptr);
}
