//===- PrependPass.h - Puts a pass in front of a pipeline -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_PREPENDPASS_H
#define SCALPEL_TOOLS_SCALPEL_OPT_PREPENDPASS_H

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::scalpel {

/// Makes `manager` run `pass` before the passes that it holds. Adding `pass`
/// first would not do, because --pass-pipeline overwrites the manager.
void prependPass(OpPassManager &manager, std::unique_ptr<Pass> pass);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_PREPENDPASS_H
