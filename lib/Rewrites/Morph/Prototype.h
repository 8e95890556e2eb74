//===- Prototype.h - An op outside the payload, to compare and to copy ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_PROTOTYPE_H
#define SCALPEL_LIB_REWRITES_MORPH_PROTOTYPE_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <string>

namespace mlir::scalpel {

class Entry;

/// An op of an entry, on operands of its own. MLIR parses a named op's maps
/// from text, so they are read once for all the targets that it is held to.
class Prototype {
public:
  /// `types` has those of the inputs, and then of `numInits` inits.
  Prototype(const Entry &entry, TypeRange types, unsigned numInits,
            DictionaryAttr attributes);

  linalg::LinalgOp getOp() const { return op; }
  ArrayRef<AffineMap> getMaps();
  ArrayRef<utils::IteratorType> getIterators();

  /// Gives the op its body, once. Returns what the verifier objects to, if
  /// anything.
  const std::optional<std::string> &complete();

private:
  const Entry &entry;
  Block scratch;
  linalg::LinalgOp op;
  SmallVector<AffineMap, 4> maps;
  std::optional<SmallVector<utils::IteratorType>> iterators;
  bool isComplete = false;
  std::optional<std::string> objection;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_PROTOTYPE_H
