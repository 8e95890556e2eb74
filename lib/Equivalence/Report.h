//===- Report.h - What the child process answers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_REPORT_H
#define SCALPEL_LIB_EQUIVALENCE_REPORT_H

#include "scalpel/Equivalence/Compare.h"
#include "llvm/Support/JSON.h"

namespace mlir::scalpel::equivalence {

/// What the child process tells its parent.
struct Report {
  Verdict::Kind kind = Verdict::CouldNotRun;
  std::string summary;
  /// The op that trapped, or null. Both processes have it at the same address.
  Operation *op = nullptr;

  Trial witness;
  /// Which of the outputs differs, if one does, and at which element. The index
  /// is left out if the shapes differ.
  std::optional<int64_t> output;
  std::optional<std::vector<int64_t>> index;
};

llvm::json::Value toJSON(const Report &report);
bool fromJSON(const llvm::json::Value &value, Report &report,
              llvm::json::Path path);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_REPORT_H
