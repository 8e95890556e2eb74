//===- Target.h - What every change of form reads of its target -----------===//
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
OrRefusal<linalg::LinalgOp> getStructuredOp(Operation *target);

/// Unlike `getIndexingMaps`, leaves no cache on the op.
ArrayAttr readIndexingMaps(linalg::LinalgOp op);

/// The discardable attributes, less those that belong to linalg.
DictionaryAttr getUserAttributes(Operation *op);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_TARGET_H
