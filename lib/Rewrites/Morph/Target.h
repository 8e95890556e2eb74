//===- Target.h - The ops that have a form to change ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_TARGET_H
#define SCALPEL_LIB_REWRITES_MORPH_TARGET_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "scalpel/Rewrites/Refusal.h"

namespace mlir::scalpel {

/// Refuses an op that no `linalg.generic` can stand for.
inline OrRefusal<linalg::LinalgOp> getStructuredOp(Operation *target) {
  if (auto op = dyn_cast<linalg::LinalgOp>(target))
    return op;
  return Refusal(target,
                 "{0} is not a structured linalg op, so no single "
                 "linalg.generic computes it",
                 target->getName());
}

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_TARGET_H
