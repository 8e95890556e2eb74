//===- SuggestedScript.h - Writes a script that aims by location ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_SUGGESTEDSCRIPT_H
#define SCALPEL_TOOLS_SCALPEL_OPT_SUGGESTEDSCRIPT_H

#include "mlir/IR/Operation.h"

namespace mlir::scalpel {

/// One rewrite op of a script, and the payload ops to aim it at.
struct SuggestedStep {
  StringRef mnemonic;
  /// Its attributes besides `best_effort`, each followed by ", ".
  StringRef options;
  unsigned numResults;
  SmallVector<Operation *> targets;
};

/// Prints `step` as a transform op on the handle `%operand`.
void printRewriteOp(raw_ostream &os, const SuggestedStep &step,
                    StringRef operand);

/// Prints a whole script, in which each step finds its own targets.
void printScript(raw_ostream &os, ArrayRef<SuggestedStep> steps);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_SUGGESTEDSCRIPT_H
