//===- ValueNumbering.cpp - Equality without CSE --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/ValueNumbering.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "scalpel/Analysis/IndexFacts.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Twins are looked for this far up a computation.
static constexpr unsigned kMaxDepth = 8;

void scalpel::appendToKey(Key &key, const void *pointer) {
  key.push_back(reinterpret_cast<intptr_t>(pointer));
}

void scalpel::appendToKey(Key &key, const IndexExpr &expr) {
  key.append(
      {expr.getConstantTerm(), static_cast<int64_t>(expr.getTerms().size())});
  for (IndexExpr::Term term : expr.getTerms())
    key.append({term.atom, term.factor});
}

/// Whether the operands and attributes of `op` alone determine its result.
static bool isFunctionOfOperands(Operation *op) {
  if (op->getNumRegions() != 0 || op->getNumResults() != 1 ||
      !isMemoryEffectFree(op))
    return false;
  // Two buffers made from one tensor need not be the same memory.
  return !isa<BaseMemRefType>(op->getResultTypes()[0]) ||
         isa_and_present<memref::MemRefDialect>(op->getDialect());
}

unsigned ValueNumbering::get(Value value, unsigned depth) {
  if (!value)
    return 0;
  if (unsigned known = numbers.lookup(value))
    return known;

  Key key;
  appendToKey(key, value.getType().getAsOpaquePointer());
  Operation *op = value.getDefiningOp();
  if (value.getType().isIndex()) {
    appendToKey(key, facts.getExpr(value));
  } else if (op && depth < kMaxDepth && isFunctionOfOperands(op)) {
    appendToKey(key, op->getName().getAsOpaquePointer());
    appendToKey(key, op->getAttrDictionary().getAsOpaquePointer());
    for (Value operand : op->getOperands())
      key.push_back(get(operand, depth + 1));
  } else {
    appendToKey(key, value.getAsOpaquePointer());
  }
  unsigned next = byStructure.size() + 1;
  return numbers[value] =
             byStructure.try_emplace(std::move(key), next).first->second;
}
