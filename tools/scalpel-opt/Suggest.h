//===- Suggest.h - The pass behind --suggest ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_SUGGEST_H
#define SCALPEL_TOOLS_SCALPEL_OPT_SUGGEST_H

#include "mlir/Pass/Pass.h"

namespace mlir::scalpel {

/// Reports on standard error where each rewrite would apply and why near misses
/// would not, and prints a script that applies them to `script`.
std::unique_ptr<Pass> createSuggestPass(raw_ostream &script);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_SUGGEST_H
