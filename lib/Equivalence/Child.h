//===- Child.h - Runs a task in a child process ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_CHILD_H
#define SCALPEL_LIB_EQUIVALENCE_CHILD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/JSON.h"

namespace mlir::scalpel::equivalence {

/// What `task` returns in a forked copy of this process. It fails if the child
/// crashes or is still running after `seconds`. Either way the child is gone.
llvm::Expected<llvm::json::Value>
runInChild(llvm::function_ref<llvm::json::Value()> task, double seconds);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_CHILD_H
