//===- Reduce.h - The named op that keeps the body of its target ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_REDUCE_H
#define SCALPEL_LIB_REWRITES_MORPH_REDUCE_H

#include "BodyMatch.h"
#include "Difference.h"
#include "GenericForm.h"

namespace mlir::scalpel {

/// Chooses the inputs of a `linalg.reduce`, which has one for each init.
OrDifference<BodyMatch> matchReduce(const GenericForm &form);

/// Whether the elements may be combined in any order. Floats may round
/// differently then.
bool isOrderFreeReduction(const Body &body);

/// Makes `body`, taken from `target`, that of a `linalg.reduce` on the operands
/// `inputs` of the target, whose loops are `loops` of the target.
void adaptBodyToReduce(RewriterBase &rewriter, Block &body,
                       linalg::LinalgOp target, ArrayRef<NodeId> inputs,
                       ArrayRef<unsigned> loops);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_REDUCE_H
