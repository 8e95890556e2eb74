//===- ValueNumbering.h - Equality without CSE ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_VALUENUMBERING_H
#define SCALPEL_ANALYSIS_VALUENUMBERING_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::scalpel {

class IndexExpr;
class IndexFacts;

/// A flat description of something, to hash it by.
using Key = SmallVector<int64_t, 8>;
void appendToKey(Key &key, const void *pointer);
/// `expr` must not be unknown.
void appendToKey(Key &key, const IndexExpr &expr);

/// Numbers values so that two with the same number are equal wherever both are
/// in scope. It finds the twins that CSE would merge, and equal index sums.
class ValueNumbering {
public:
  explicit ValueNumbering(IndexFacts &facts) : facts(facts) {}

  /// The null value has a number of its own.
  unsigned get(Value value) { return get(value, /*depth=*/0); }

private:
  unsigned get(Value value, unsigned depth);

  IndexFacts &facts;
  llvm::SmallDenseMap<Value, unsigned, 8> numbers;
  llvm::SmallDenseMap<Key, unsigned, 4> byStructure;
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_VALUENUMBERING_H
