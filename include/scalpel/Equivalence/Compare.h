//===- Compare.h - Tests two versions of a function -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_EQUIVALENCE_COMPARE_H
#define SCALPEL_EQUIVALENCE_COMPARE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "scalpel/Rewrites/Refusal.h"

namespace mlir::scalpel {

/// The attributes of `check_equivalence`, which documents them.
struct CheckOptions {
  uint64_t seed = 0;
  std::optional<int64_t> runs;
  std::optional<double> tolerance;
  ArrayAttr inputs;
  bool noAlias = false;
  int64_t timeoutSeconds = 10;
  int64_t memoryMiB = 2048;
  std::string reproducerPath;
};

/// A copy of a function and of all that it refers to.
struct Snapshot {
  /// Symbols outside of `root` are left out, as other threads may be at them.
  static Snapshot take(func::FuncOp function, Operation *root,
                       SymbolTableCollection &symbols);

  /// The function and what it refers to, of the IR that it stands in.
  static SetVector<Operation *> collect(func::FuncOp function, Operation *root,
                                        SymbolTableCollection &symbols);

  OwningOpRef<ModuleOp> module;
  func::FuncOp function;
};

/// What the inputs of one run are generated from.
struct Trial {
  uint32_t seed = 0;
  /// The kind of values.
  unsigned flavor = 0;
  /// The dynamic dims and the integer scalars, in the order of the arguments.
  std::vector<int64_t> knobs;
  /// Empty, or a memref argument and a later one that is the same buffer.
  std::vector<int64_t> aliases;
};

struct Verdict {
  enum Kind : uint8_t { Same, Differs, CouldNotRun };

  Kind kind = CouldNotRun;
  /// What was compared, what differs, or why nothing was.
  std::string summary;
  Notes notes;
  /// The run that differs.
  Trial witness;
};

/// Runs both versions on the same inputs, in a child process: on generated
/// ones, or on those of `only`.
Verdict compare(const Snapshot &before, const Snapshot &after,
                const CheckOptions &options, const Trial *only = nullptr);

} // namespace mlir::scalpel

#endif // SCALPEL_EQUIVALENCE_COMPARE_H
