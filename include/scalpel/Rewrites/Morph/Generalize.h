//===- Generalize.h - Structured ops to linalg.generic --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_MORPH_GENERALIZE_H
#define SCALPEL_REWRITES_MORPH_GENERALIZE_H

#include "mlir/IR/PatternMatch.h"
#include "scalpel/Rewrites/Refusal.h"

namespace mlir::scalpel {

/// The `linalg.generic` that has the maps and the body of a structured op.
struct GeneralizePlan {
  Operation *target;
  /// The attributes that carry over. Null if the target is generic already.
  DictionaryAttr attributes;

  bool isEmpty() const { return !attributes; }
};

/// Leaves the IR as it is.
OrRefusal<GeneralizePlan> planGeneralize(Operation *target);

/// Replaces the target, and returns the generic. Cannot fail.
Operation *applyGeneralize(RewriterBase &rewriter, const GeneralizePlan &plan);

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_MORPH_GENERALIZE_H
