//===- ConvertOps.h - The scalar form of each kind of op ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_DETENSORIZE_CONVERTOPS_H
#define SCALPEL_LIB_REWRITES_DETENSORIZE_CONVERTOPS_H

#include "Scalarizer.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "scalpel/Rewrites/Detensorize/Detensorize.h"

namespace mlir::scalpel {

/// Replaces each result of `op` by a pack of its `elements`.
void replaceByElements(Scalarizer &scalarizer, Operation *op,
                       ArrayRef<Elements> elements);

/// Converts a tensor op or an elementwise op.
void convertOp(Scalarizer &scalarizer, Operation *op);

/// Converts `extract`. `indices` has the values of those that are known.
void convertExtract(Scalarizer &scalarizer, tensor::ExtractOp extract,
                    ArrayRef<OpFoldResult> indices);

/// Replaces `op` by a copy of its body for each iteration.
void unroll(Scalarizer &scalarizer, linalg::LinalgOp op, int64_t maxElements);

/// Gives the block of `split` scalar arguments. This comes before the steps
/// that use them.
void splitArguments(Scalarizer &scalarizer,
                    const DetensorizePlan::Split &split);

/// Makes the senders of each of `splits` send scalars.
void splitSenders(Scalarizer &scalarizer,
                  ArrayRef<DetensorizePlan::Split> splits);

/// Rebuilds the op that receives from `split` with scalar results, and returns
/// it. This comes after the senders.
Operation *splitResults(Scalarizer &scalarizer,
                        const DetensorizePlan::Split &split);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_DETENSORIZE_CONVERTOPS_H
