//===- Trace.h - The observer behind --trace ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_TRACE_H
#define SCALPEL_TOOLS_SCALPEL_OPT_TRACE_H

#include "scalpel/TransformOps/Steps.h"

#include <memory>

namespace mlir::scalpel {

/// Prints each step of a script on standard error, with what it changes in
/// `payloadRoot`.
std::unique_ptr<StepObserver> createTracer(Operation *payloadRoot);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_TRACE_H
