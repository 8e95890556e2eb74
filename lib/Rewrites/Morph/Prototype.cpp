//===- Prototype.cpp - An op outside the payload --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Prototype.h"

#include "Catalog.h"
#include "Silencer.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::scalpel;

Prototype::Prototype(const Entry &entry, TypeRange types, unsigned numInits,
                     DictionaryAttr attributes)
    : entry(entry) {
  Builder builder(entry.name.getIdentifier().getContext());
  OperationState state(builder.getUnknownLoc(), entry.name);
  Block &body = state.addRegion()->emplaceBlock();
  for (Type type : types) {
    state.addOperands(scratch.addArgument(type, state.location));
    bool isScalar = !isa<RankedTensorType, MemRefType>(type);
    body.addArgument(isScalar ? type : getElementTypeOrSelf(type),
                     state.location);
  }
  llvm::copy_if(types.take_back(numInits), std::back_inserter(state.types),
                llvm::IsaPred<TensorType>);
  state.addAttributes(attributes.getValue());
  if (entry.variant)
    state.addAttributes(*entry.variant);
  if (entry.name.hasTrait<OpTrait::AttrSizedOperandSegments>())
    state.addAttribute("operandSegmentSizes",
                       builder.getDenseI32ArrayAttr(
                           {static_cast<int32_t>(types.size() - numInits),
                            static_cast<int32_t>(numInits)}));
  scratch.push_back(Operation::create(state));
  op = cast<linalg::LinalgOp>(scratch.back());
}

ArrayRef<AffineMap> Prototype::getMaps() {
  if (maps.empty())
    maps = op.getIndexingMapsArray();
  return maps;
}

ArrayRef<utils::IteratorType> Prototype::getIterators() {
  if (!iterators)
    iterators = op.getIteratorTypesArray();
  return *iterators;
}

/// Some verifiers print a dynamic size as the number that stands for it.
static std::string spellDynamicSizes(std::string message) {
  std::string number = std::to_string(ShapedType::kDynamic);
  for (size_t at = message.find(number); at != std::string::npos;
       at = message.find(number))
    message.replace(at, number.size(), "?");
  return message;
}

const std::optional<std::string> &Prototype::complete() {
  if (std::exchange(isComplete, true))
    return objection;
  Silencer silencer(op.getContext());
  if (failed(entry.buildBody(*op.getBlock(), op.getLoc())) ||
      failed(verify(op)))
    objection = spellDynamicSizes(silencer.getLastMessage());
  return objection;
}
