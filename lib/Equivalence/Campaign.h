//===- Campaign.h - The runs of one comparison ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_CAMPAIGN_H
#define SCALPEL_LIB_EQUIVALENCE_CAMPAIGN_H

#include "Inputs.h"
#include "Interpreter/Program.h"
#include "llvm/Support/JSON.h"

namespace mlir::scalpel::equivalence {

/// A result, a memref argument or a mutable global.
struct OutputInfo {
  enum Kind : uint8_t { Result, Argument, Global };

  Kind kind;
  std::string label;
  /// Of the result or argument.
  unsigned number = 0;
  /// The global in the original, and in the new version if that refers to it.
  std::array<Operation *, 2> globals = {};
};

/// What is known before the first run, and needs the context to find out.
struct Experiment {
  /// The original and the new version.
  std::array<const Program *, 2> versions;
  const Inputs &inputs;
  const CheckOptions &options;
  SmallVector<OutputInfo> outputs;
  int64_t estimatedWork;
  bool ignoresSignOfZero;
};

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

/// Only a child process may call this; see `Runtime`.
Report runCampaign(const Experiment &experiment, const Trial *only);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_CAMPAIGN_H
