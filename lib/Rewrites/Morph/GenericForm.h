//===- GenericForm.h - All that recognition knows of a target -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_GENERICFORM_H
#define SCALPEL_LIB_REWRITES_MORPH_GENERICFORM_H

#include "Body.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::scalpel {

/// A structured op as a `linalg.generic` would spell it.
struct GenericForm {
  explicit GenericForm(linalg::LinalgOp op);

  unsigned getNumLoops() const { return iterators.size(); }
  unsigned getNumInits() const { return maps.size() - body.numInputs; }

  /// The map and the type of the operand that `id` is or would become.
  AffineMap getMap(NodeId id) const;
  Type getOperandType(NodeId id) const;

  /// Whether the order of all iterations may show in the results.
  bool isOrdered() const { return overlappingInput || body.effect; }

  /// Appends words that are equal for two forms only if recognition cannot
  /// tell them apart. It holds the constants and the user's attributes that
  /// `matters` accepts, given the value or the name.
  void appendSignature(SmallVectorImpl<uintptr_t> &words,
                       function_ref<bool(Attribute)> matters) const;

  /// Its `Input` nodes hold the operands, not the block arguments.
  Body body;
  SmallVector<utils::IteratorType> iterators;
  SmallVector<AffineMap, 4> maps;
  SmallVector<Type, 4> operandTypes;
  DictionaryAttr userAttributes;
  /// The loops that run once.
  llvm::SmallBitVector unitLoops;
  /// Whether all dims that one loop indexes have one size, or all are dynamic.
  /// No verifier can then depend on what the sizes are.
  bool hasUniformSizes = true;
  /// An input that may read what other iterations write.
  std::optional<NodeId> overlappingInput;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_GENERICFORM_H
