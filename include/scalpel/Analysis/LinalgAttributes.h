//===- LinalgAttributes.h - Linalg's attributes and the user's ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_LINALGATTRIBUTES_H
#define SCALPEL_ANALYSIS_LINALGATTRIBUTES_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::scalpel {

/// Unlike `getIndexingMaps`, leaves no cache on the op.
ArrayAttr readIndexingMaps(linalg::LinalgOp op);

/// The discardable attributes, less those that belong to linalg.
DictionaryAttr getUserAttributes(linalg::LinalgOp op);

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_LINALGATTRIBUTES_H
