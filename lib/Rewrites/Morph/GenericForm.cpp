//===- GenericForm.cpp - All that recognition knows of a target -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GenericForm.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "scalpel/Analysis/LinalgAttributes.h"

using namespace mlir;
using namespace mlir::scalpel;

static ArrayRef<int64_t> getShape(Type type) {
  if (isa<RankedTensorType, MemRefType>(type))
    return cast<ShapedType>(type).getShape();
  return {};
}

static void measureLoops(GenericForm &form) {
  SmallVector<std::optional<int64_t>, 8> extents(form.getNumLoops());
  for (auto [map, type] : llvm::zip(form.maps, form.operandTypes)) {
    for (auto [expr, size] : llvm::zip(map.getResults(), getShape(type))) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim)
        continue;
      std::optional<int64_t> &extent = extents[dim.getPosition()];
      form.hasUniformSizes &= extent.value_or(size) == size;
      extent = size;
      if (size == 1)
        form.unitLoops.set(dim.getPosition());
    }
  }
}

/// Frontends index a unit dim with 0. Where the output has a loop that runs
/// once in that position, named ops use the loop.
static AffineMap indexUnitDimsByLoops(const GenericForm &form, NodeId input) {
  AffineMap map = form.maps[input];
  ArrayRef<int64_t> shape = getShape(form.operandTypes[input]);
  for (auto [position, size, loop] :
       llvm::zip(llvm::seq(map.getNumResults()), shape,
                 form.maps.back().getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(loop);
    if (size == 1 && map.getResult(position) == 0 && dim &&
        form.unitLoops[dim.getPosition()] &&
        !map.isFunctionOfDim(dim.getPosition()))
      map = map.dropResult(position).insertResult(loop, position);
  }
  return map;
}

/// Identifies the buffer that `memref` is a view of. Null if control flow
/// chooses it, or if it is too many views away to look for.
static const void *findBuffer(Value memref) {
  constexpr unsigned maxViews = 64;
  for (unsigned depth = 0; depth < maxViews; ++depth) {
    Operation *def = memref.getDefiningOp();
    if (!def) {
      Block *block = memref.getParentBlock();
      bool isArgument = block->isEntryBlock() &&
                        isa<FunctionOpInterface>(block->getParentOp());
      return isArgument ? memref.getAsOpaquePointer() : nullptr;
    }
    if (auto global = dyn_cast<memref::GetGlobalOp>(def))
      return global.getNameAttr().getAsOpaquePointer();
    if (auto view = dyn_cast<ViewLikeOpInterface>(def)) {
      memref = view.getViewSource();
      continue;
    }
    if (isa<memref::TransposeOp>(def)) {
      memref = def->getOperand(0);
      continue;
    }
    bool forwards =
        def->getNumRegions() != 0 ||
        llvm::any_of(def->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
    return forwards ? nullptr : memref.getAsOpaquePointer();
  }
  return nullptr;
}

/// The iterator types promise that the loops can be interchanged, and linalg
/// relies on that for separate arguments. Where the function itself shows an
/// overlap, the order is kept all the same.
static std::optional<NodeId> findOverlappingInput(const GenericForm &form,
                                                  linalg::LinalgOp op) {
  for (NodeId init : llvm::seq(form.body.numInputs, op->getNumOperands())) {
    Value output = op->getOperand(init);
    if (!isa<MemRefType>(output.getType()))
      continue;
    const void *written = findBuffer(output);
    for (NodeId id : llvm::seq(init)) {
      Value input = op->getOperand(id);
      bool isInPlace = input == output && form.maps[id] == form.maps[init] &&
                       form.maps[id].isPermutation();
      bool isUnread = id < form.body.numInputs && !form.body.nodes[id].used;
      if (isInPlace || isUnread || !isa<MemRefType>(input.getType()))
        continue;
      const void *read = findBuffer(input);
      if (!read || !written || read == written)
        return id;
    }
  }
  return std::nullopt;
}

GenericForm::GenericForm(linalg::LinalgOp op)
    : body(*op.getBlock(), op.getNumDpsInputs()),
      iterators(op.getIteratorTypesArray()),
      maps(readIndexingMaps(op).getAsValueRange<AffineMapAttr>()),
      operandTypes(op->getOperandTypes()),
      userAttributes(getUserAttributes(op)), unitLoops(iterators.size()) {
  measureLoops(*this);
  for (NodeId input : llvm::seq(body.numInputs)) {
    body.nodes[input].value = op->getOperand(input);
    if (unitLoops.any())
      maps[input] = indexUnitDimsByLoops(*this, input);
  }
  overlappingInput = findOverlappingInput(*this, op);
}

AffineMap GenericForm::getMap(NodeId id) const {
  if (id < maps.size())
    return maps[id];
  return AffineMap::get(getNumLoops(), 0, userAttributes.getContext());
}

Type GenericForm::getOperandType(NodeId id) const {
  return id < operandTypes.size() ? operandTypes[id] : body.nodes[id].type;
}

namespace {
/// Lists are preceded by their lengths, so that no two signatures run together.
struct SignatureWriter {
  void add(uintptr_t word) { words.push_back(word); }

  template <typename T>
  void addUniqued(T uniqued) {
    add(reinterpret_cast<uintptr_t>(uniqued.getAsOpaquePointer()));
  }

  void addIds(ArrayRef<NodeId> ids) {
    add(ids.size());
    words.append(ids.begin(), ids.end());
  }

  void addNode(const Node &node) {
    add(node.kind);
    add(node.loop);
    addUniqued(node.type);
    addUniqued(node.constant && matters(node.constant) ? node.constant
                                                       : Attribute());
    add(node.name.has_value());
    if (!node.name)
      return;
    addUniqued(*node.name);
    addIds(node.operands);
    add(node.attributes.size());
    for (Attribute attr : node.attributes)
      addUniqued(attr);
    add(node.numFlagAttrs);
    add(node.flags.size());
    for (NamedAttribute flag : node.flags)
      addUniqued(flag.getValue());
  }

  SmallVectorImpl<uintptr_t> &words;
  function_ref<bool(Attribute)> matters;
};
} // namespace

void GenericForm::appendSignature(SmallVectorImpl<uintptr_t> &words,
                                  function_ref<bool(Attribute)> matters) const {
  SignatureWriter writer{words, matters};
  writer.add(body.numInputs);
  writer.add(body.hasExtras);
  writer.add(body.effect.value_or(-1));
  writer.add(overlappingInput.value_or(-1));
  writer.addIds(body.yields);
  writer.add(body.nodes.size());
  for (const Node &node : body.nodes)
    writer.addNode(node);

  writer.add(getNumLoops());
  for (auto [loop, type] : llvm::enumerate(iterators))
    writer.add((static_cast<uintptr_t>(type) << 1) | unitLoops[loop]);
  writer.add(maps.size());
  for (auto [map, type] : llvm::zip(maps, operandTypes)) {
    writer.addUniqued(map);
    if (hasUniformSizes)
      writer.addUniqued(type.getAbstractType().getTypeID());
    else
      writer.addUniqued(type);
  }

  for (NamedAttribute attr : userAttributes) {
    if (!matters(attr.getName()))
      continue;
    writer.addUniqued(attr.getName());
    writer.addUniqued(attr.getValue());
  }
}
