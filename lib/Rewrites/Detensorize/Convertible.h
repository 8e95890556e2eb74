//===- Convertible.h - Which tensors and ops have a scalar form -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_DETENSORIZE_CONVERTIBLE_H
#define SCALPEL_LIB_REWRITES_DETENSORIZE_CONVERTIBLE_H

#include "mlir/IR/BuiltinTypes.h"
#include "scalpel/Rewrites/Refusal.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::scalpel {

/// The bounds of `max_elements`, and of the iterations that one op unrolls to.
constexpr int64_t kElementLimit = 1024;
constexpr uint64_t kIterationLimit = 65536;

/// Whether `type` is a static tensor without an encoding, of 1 to `maxElements`
/// elements.
bool isSmall(Type type, int64_t maxElements);

/// Says why the tensor type `type` is not small, in a sentence about it.
std::string explainNotSmall(Type type, int64_t maxElements);

inline int64_t getNumElements(Value tensor) {
  return cast<RankedTensorType>(tensor.getType()).getNumElements();
}

/// Whether nothing can be inserted after the definition of `value`.
bool isDefinedByTerminator(Value value);

/// Whether `op` puts scalars together into a tensor.
bool isPack(Operation *op);

/// Whether `op` is a constant or `tensor.empty`.
bool isLiteral(Operation *op);

/// The elements of a small literal, or one for all of them, as attributes that
/// make scalar constants. Empty if there are none such: for a resource, say, or
/// an element type that has no constants.
SmallVector<Attribute> getLiteralElements(Operation *op);

/// What it takes to convert one op.
struct Conversion {
  /// The operands whose elements it needs.
  llvm::SmallBitVector reads;
  /// How many copies of its scalar code it makes.
  uint64_t copies;
};

/// Checks that `op` computes on small tensors, and could on scalars.
/// `nestedCopies` is the most that an op in its regions makes.
OrRefusal<Conversion> checkConvertible(Operation *op, int64_t maxElements,
                                       uint64_t nestedCopies);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_DETENSORIZE_CONVERTIBLE_H
