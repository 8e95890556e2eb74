//===- Reproducer.h - Shows a difference without Scalpel ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_REPRODUCER_H
#define SCALPEL_LIB_EQUIVALENCE_REPRODUCER_H

#include "Campaign.h"

namespace mlir::scalpel::equivalence {

/// A note for each argument of the run that differs.
void describeInputs(const Experiment &experiment, const Trial &trial,
                    Notes &notes);

/// Writes both versions, and a `@main` that runs them on the inputs of `report`
/// and prints what differs.
llvm::Error saveReproducer(const Experiment &experiment, const Report &report,
                           std::array<const Snapshot *, 2> versions);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_REPRODUCER_H
