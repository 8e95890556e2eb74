//===- Campaign.h - The runs of one comparison ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_CAMPAIGN_H
#define SCALPEL_LIB_EQUIVALENCE_CAMPAIGN_H

#include "Inputs.h"
#include "Interpreter/Program.h"
#include "Report.h"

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

/// Only a child process may call this; see `Runtime`.
Report runCampaign(const Experiment &experiment, const Trial *only);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_CAMPAIGN_H
