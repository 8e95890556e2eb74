//===- Call.cpp - One execution of one op ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

ArrayRef<Port> equivalence::runBody(const Body &body, Frame &frame) {
  Runtime &runtime = Runtime::get();
  const BasicBlock *block = &body.front();
  while (true) {
    spend(1 + static_cast<int64_t>(block->instructions.size()));
    const BasicBlock *next = nullptr;
    for (const Instruction &instruction : block->instructions) {
      if (!instruction.routine)
        continue;
      runtime.op = instruction.op;
      runtime.numChecks = 0;
      Call call(instruction, frame);
      instruction.routine(call);
      for (unsigned slot : instruction.dyingSlots)
        frame.arrays[slot].buffer.reset();
      if (call.nextBlock) {
        next = &body[*call.nextBlock];
        call.assign(next->arguments, call.forwarded);
      }
    }
    if (!next)
      return block->instructions.empty()
                 ? ArrayRef<Port>()
                 : ArrayRef(block->instructions.back().operands);
    block = next;
  }
}

void equivalence::transfer(Frame &target, ArrayRef<Port> to, Frame &source,
                           ArrayRef<Port> from) {
  SmallVector<Scalar, 8> scalars;
  SmallVector<Array, 2> arrays;
  for (const Port &port : llvm::reverse(from)) {
    if (!port.isArray)
      scalars.push_back(source.scalars[port.slot]);
    else if (port.isLastUse)
      arrays.push_back(std::move(source.arrays[port.slot]));
    else
      arrays.push_back(source.arrays[port.slot]);
  }
  spend(static_cast<int64_t>(scalars.size() + 8 * arrays.size()));
  for (const Port &port : to) {
    if (port.isArray)
      target.arrays[port.slot] = arrays.pop_back_val();
    else
      target.scalars[port.slot] = scalars.pop_back_val();
  }
}

void Call::branch(unsigned successor, OperandRange operands) {
  nextBlock = instruction.successors[successor];
  if (!operands.empty())
    forwarded =
        getOperands().slice(operands.getBeginOperandIndex(), operands.size());
}

const Port &Call::find(Value operand) const {
  return *llvm::find_if(
      getOperands(), [&](const Port &port) { return port.value == operand; });
}

int64_t Call::getIndex(Value operand) {
  return requireDefined(getScalar(operand), "indexes with");
}

Dims Call::getIndices(ValueRange operands) {
  spend(4);
  return llvm::map_to_vector<4>(operands,
                                [&](Value value) { return getIndex(value); });
}

Dims Call::getIndices(ArrayRef<int64_t> numbers, ValueRange operands) {
  auto next = operands.begin();
  return llvm::map_to_vector<4>(numbers, [&](int64_t number) {
    return ShapedType::isStatic(number) ? number : getIndex(*next++);
  });
}

bool Call::isEnabled(Value mask, ArrayRef<int64_t> lane) {
  // A transfer that only broadcasts has a mask of one lane, which is the first.
  return !mask || requireDefined(getArray(mask).at(lane), "masks with");
}

Array Call::take(const Port &operand) {
  if (operand.isArray) {
    Array &array = frame.arrays[operand.slot];
    return operand.isLastUse ? std::move(array) : array;
  }
  Array box = Array::allocate(operand.element, {});
  *box.getData() = (*this)[operand];
  return box;
}

Array Call::takeForWriting(Value operand) {
  Array array = take(operand);
  if (!isa<BaseMemRefType>(operand.getType()))
    array.makeUnique();
  array.requireWritable();
  return array;
}

void Call::setResult(Array array, unsigned number) {
  const Port &result = getResults()[number];
  if (!result.isArray)
    return setScalar(*array.getData(), number);
  if (cast<ShapedType>(result.value.getType()).hasRank())
    requireSizes(array.sizes, getArrayShape(result.value.getType()));
  spend(8);
  frame.arrays[result.slot] = std::move(array);
}

void Call::setPoison() {
  Array result = allocateResult();
  result.fill(Scalar::undefined(Poison));
  setResult(std::move(result));
}

Array Call::allocateResult(ValueRange dynamicSizes) {
  const Port &result = getResults().front();
  Type type = result.value.getType();
  return Array::allocate(result.element,
                         getIndices(getArrayShape(type), dynamicSizes),
                         getLayout(type));
}

Value equivalence::getOuterMask(Operation *op) {
  auto masking = dyn_cast<vector::MaskOp>(op->getParentOp());
  return masking ? masking.getMask() : Value();
}

Dims equivalence::getArrayShape(Type type) {
  Dims shape;
  while (auto shaped = dyn_cast<ShapedType>(type)) {
    auto vector = dyn_cast<VectorType>(type);
    for (auto [dim, size] : llvm::enumerate(shaped.getShape()))
      shape.push_back(
          vector && vector.getScalableDims()[dim] ? size * kVectorScale : size);
    type = shaped.getElementType();
  }
  return shape;
}

StridedLayoutAttr equivalence::getLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref ? dyn_cast<StridedLayoutAttr>(memref.getLayout()) : nullptr;
}

static ArrayRef<char> getBlob(Attribute attribute) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(attribute);
  AsmResourceBlob *blob =
      resource ? resource.getRawHandle().getBlob() : nullptr;
  return blob ? blob->getData() : ArrayRef<char>();
}

bool equivalence::canMakeArray(Attribute attribute) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    return static_cast<int64_t>(getBlob(resource).size()) ==
           resource.getNumElements() *
               Element::of(resource.getType()).getNumBytes();
  return isa<DenseIntOrFPElementsAttr>(attribute);
}

Array equivalence::makeArray(ElementsAttr elements) {
  Type type = elements.getType();
  Array array = Array::allocate(Element::of(type), getArrayShape(type));
  readElements(elements, array.getCells());
  return array;
}

void equivalence::readElements(ElementsAttr elements,
                               MutableArrayRef<Scalar> cells) {
  Element element = Element::of(elements.getType());
  auto dense = dyn_cast<DenseElementsAttr>(elements);
  ArrayRef<char> raw = dense ? dense.getRawData() : getBlob(elements);
  // Raw data has whole bytes for each part, except that booleans are packed.
  size_t partSize = dense ? llvm::divideCeil(element.width, 8)
                          : element.getNumBytes() / element.getNumParts();
  auto read = [&](size_t position, unsigned part) {
    uint64_t bits = 0;
    if (dense && element.width == 1 && !element.isComplex)
      bits = dense.getValues<bool>()[position];
    else
      std::memcpy(&bits,
                  &raw[(position * element.getNumParts() + part) * partSize],
                  partSize);
    return element.decode(bits).bits;
  };
  for (auto [position, cell] : llvm::enumerate(cells))
    cell = position > 0 && dense && dense.isSplat()
               ? cells.front()
               : Scalar{read(position, 0),
                        element.isComplex ? read(position, 1) : 0};
}

std::optional<Scalar> equivalence::makeScalar(Attribute attribute) {
  if (auto parts = dyn_cast<ArrayAttr>(attribute); parts && parts.size() == 2) {
    std::optional<Scalar> real = makeScalar(parts[0]);
    std::optional<Scalar> imaginary = makeScalar(parts[1]);
    if (real && imaginary)
      return Scalar{real->bits, imaginary->bits};
  }
  if (!isa<IntegerAttr, FloatAttr>(attribute))
    return std::nullopt;
  auto element = Element::get(cast<TypedAttr>(attribute).getType());
  if (!element)
    return std::nullopt;
  auto real = dyn_cast<FloatAttr>(attribute);
  APInt bits = real ? real.getValue().bitcastToAPInt()
                    : cast<IntegerAttr>(attribute).getValue();
  return element->decode(bits.getZExtValue());
}
