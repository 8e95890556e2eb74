//===- Misfits.h - Why a slice is no box ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_BUBBLE_MISFITS_H
#define SCALPEL_LIB_REWRITES_BUBBLE_MISFITS_H

#include "scalpel/Rewrites/Bubble/Bubble.h"

namespace mlir::scalpel {

/// The dims of one group of a reshape, on its expanded side.
using GroupDims = SmallVector<IndexExpr, 4>;

/// Why `findBox` failed on group `group` of the collapse in `plan`.
Refusal explainNoBox(IndexFacts &facts, const BubblePlan &plan, unsigned group,
                     GroupDims dims, Misfit misfit);

/// Why `findLine` failed on group `group` of the expand in `plan`.
Refusal explainNoLine(IndexFacts &facts, const BubblePlan &plan, unsigned group,
                      GroupDims dims, Misfit misfit);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_BUBBLE_MISFITS_H
