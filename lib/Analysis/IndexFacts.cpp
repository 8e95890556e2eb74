//===- IndexFacts.cpp - What is provable about index values ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/IndexFacts.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::scalpel {

/// How deeply reads nest before one is postponed.
static constexpr unsigned kMaxDepth = 24;

bool IndexFacts::tryRead(Value value) {
  if (values.contains(value) || shapeOf.contains(value))
    return true;
  if (!postponed && depth == kMaxDepth)
    postponed = value;
  if (postponed)
    return false;
  ++depth;
  if (isa<ShapedType>(value.getType()))
    cacheShape(value);
  else
    cacheFact(value, readValue(value));
  --depth;
  return !postponed;
}

bool IndexFacts::require(Value value) {
  if (bool isRead = tryRead(value); isRead || depth > 0)
    return isRead;
  llvm::SetVector<Value> waiting;
  waiting.insert(value);
  while (!waiting.empty()) {
    // A value that waits for itself is in unreachable code, and stays opaque.
    Value next = std::exchange(postponed, nullptr);
    if (next && !waiting.insert(next)) {
      if (isa<ShapedType>(next.getType()))
        shapeOf.try_emplace(next, addShape(next, {}));
      else
        cacheFact(next, makeFact(IndexExpr::getUnknown()));
    }
    if (tryRead(waiting.back()))
      waiting.pop_back();
  }
  return true;
}

IndexExpr IndexFacts::getExpr(OpFoldResult value) {
  if (auto ssa = dyn_cast<Value>(value))
    return getFact(ssa).expr;
  return *getConstantIntValue(value);
}

IndexExpr IndexFacts::getExprIfNonNegative(OpFoldResult value) {
  auto ssa = dyn_cast<Value>(value);
  if (!ssa)
    return getExpr(value);
  Fact fact = getFact(ssa);
  return IndexAlgebra::kWrapsToNegative.contains(fact.unwrapped)
             ? algebra.unwrap(fact.expr)
             : fact.expr;
}

void IndexFacts::forget(Value value) {
  values.erase(value);
  shapeOf.erase(value);
}

std::optional<int64_t> IndexFacts::getDifference(OpFoldResult a,
                                                 OpFoldResult b) {
  IndexExpr first = getExpr(a);
  return algebra.unwrap(first - getExpr(b)).getConstant();
}

std::optional<int64_t> IndexFacts::getLowerBound(OpFoldResult value) {
  WideInt low = algebra.getRange(getExpr(value)).low;
  if (low <= INT64_MIN || low > INT64_MAX)
    return std::nullopt;
  return static_cast<int64_t>(low);
}

std::optional<int64_t> IndexFacts::getUpperBound(OpFoldResult value) {
  WideInt high = algebra.getRange(getExpr(value)).high;
  if (high <= INT64_MIN || high >= INT64_MAX)
    return std::nullopt;
  return static_cast<int64_t>(high);
}

bool IndexFacts::isAtMost(OpFoldResult a, int64_t slack, OpFoldResult b) {
  IndexExpr first = getExpr(a);
  return algebra.isAtMost(first + slack, getExpr(b));
}

bool IndexFacts::isAtMostDim(OpFoldResult value, int64_t slack, Value shaped,
                             int64_t dim) {
  IndexExpr limit = getDim(shaped, dim);
  return algebra.isAtMost(getExpr(value) + slack, limit);
}

std::optional<int64_t> IndexFacts::getRemainder(OpFoldResult value,
                                                int64_t modulus) {
  return algebra.divide(getExpr(value), modulus).remainder.getConstant();
}

} // namespace mlir::scalpel
