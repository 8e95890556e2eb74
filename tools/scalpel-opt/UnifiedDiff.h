//===- UnifiedDiff.h - Prints the change between two payloads -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_UNIFIEDDIFF_H
#define SCALPEL_TOOLS_SCALPEL_OPT_UNIFIEDDIFF_H

#include "llvm/Support/raw_ostream.h"

namespace mlir::scalpel {

/// Prints a unified diff of two MLIR texts, in colour if `os` has colours
/// enabled. A line whose values are only numbered differently counts as
/// unchanged, and is shown as in `after`. Takes near-linear time, so the diff
/// may be longer than the shortest one.
void printUnifiedDiff(llvm::raw_ostream &os, llvm::StringRef before,
                      llvm::StringRef after);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_UNIFIEDDIFF_H
