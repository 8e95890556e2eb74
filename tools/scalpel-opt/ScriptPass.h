//===- ScriptPass.h - The pass behind --script and --entry ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_SCRIPTPASS_H
#define SCALPEL_TOOLS_SCALPEL_OPT_SCRIPTPASS_H

#include "scalpel/Equivalence/Compare.h"

#include <memory>
#include <string>

namespace mlir {
class Pass;
} // namespace mlir

namespace mlir::scalpel {

struct ScriptOptions {
  /// Empty for the library alone.
  std::string path;
  std::string entry;
  bool trace = false;
  std::optional<CheckOptions> check;
};

/// Runs a named sequence on the op that the pass is scheduled on.
std::unique_ptr<Pass> createScriptPass(ScriptOptions options);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_SCRIPTPASS_H
