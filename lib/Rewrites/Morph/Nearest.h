//===- Nearest.h - Says which op a target comes closest to ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_NEAREST_H
#define SCALPEL_LIB_REWRITES_MORPH_NEAREST_H

#include "Search.h"

namespace mlir::scalpel {

/// Why a target is not recognized, for any target with its signature.
struct Explanation {
  std::string text;
  /// The ops of the body that are in the way.
  SmallVector<NodeId, 2> culprits;
};

/// Repeats a search that found nothing, allowing for edits of the body.
Explanation explainNearest(const Search &search, const GenericForm &form);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_NEAREST_H
