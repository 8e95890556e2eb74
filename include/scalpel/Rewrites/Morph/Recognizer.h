//===- Recognizer.h - Structured ops to named and category ops ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_MORPH_RECOGNIZER_H
#define SCALPEL_REWRITES_MORPH_RECOGNIZER_H

#include "mlir/IR/PatternMatch.h"
#include "scalpel/Rewrites/Refusal.h"

#include <memory>

namespace mlir::scalpel {

struct Candidate;

/// What a recognizer looks for.
enum class LinalgForm : uint8_t {
  /// A named op, or a category op where there is none.
  Named,
  /// `linalg.elementwise` or `linalg.contract`.
  Category,
};

/// The op that computes what the target does. It is valid for as long as the
/// recognizer that made it.
struct MorphPlan {
  Operation *target;
  /// Null if the target has the requested form already.
  const Candidate *candidate = nullptr;
  /// Inputs of the target, and scalars that its body captures or defines.
  SmallVector<Value, 4> inputs = {};
  /// The attributes that carry over.
  DictionaryAttr attributes = {};

  bool isEmpty() const { return !candidate; }

  /// The name of the op that `applyMorph` returns.
  OperationName getResultName() const;
};

/// Finds the named or category op whose generic form equals a target's. The
/// candidates come from MLIR's op definitions, and each distinct generic form
/// is examined once. What is cached does not refer to the payload.
class Recognizer {
public:
  /// With `dropFlags`, fastmath, overflow and exactness flags may be lost.
  Recognizer(LinalgForm form, bool dropFlags);
  ~Recognizer();

  /// Leaves the IR as it is. A refusal must not outlive the recognizer.
  OrRefusal<MorphPlan> plan(Operation *target);

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};

/// Replaces the target, and returns the new op. Cannot fail.
Operation *applyMorph(RewriterBase &rewriter, const MorphPlan &plan);

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_MORPH_RECOGNIZER_H
