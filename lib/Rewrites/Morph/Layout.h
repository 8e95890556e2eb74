//===- Layout.h - Reads loop order and attributes off the maps ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_LAYOUT_H
#define SCALPEL_LIB_REWRITES_MORPH_LAYOUT_H

#include "Catalog.h"
#include "Difference.h"
#include "GenericForm.h"

namespace mlir::scalpel {

/// A numbering of the target's loops, and the attributes with which an op might
/// then have the target's maps.
struct Layout {
  /// Expresses a map of the target in the loops of the op, and back.
  AffineMap toOp(AffineMap map) const;
  AffineMap toTarget(AffineMap map) const;

  /// For each loop of the op, that of the target.
  SmallVector<unsigned> loops;
  SmallVector<NamedAttribute> attributes;
};

/// The only layout that can work, given the maps of the op's operands. Each
/// loop indexes some dim by itself, which gives its position without a search.
/// It is a guess: the op that it describes still has to be compared.
OrDifference<Layout> guessLayout(const Entry &entry, const GenericForm &form,
                                 ArrayRef<AffineMap> maps);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_LAYOUT_H
