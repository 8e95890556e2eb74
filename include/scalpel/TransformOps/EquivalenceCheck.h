//===- EquivalenceCheck.h - Finds the guilty step -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_EQUIVALENCECHECK_H
#define SCALPEL_TRANSFORMOPS_EQUIVALENCECHECK_H

#include "scalpel/Equivalence/Compare.h"
#include "scalpel/TransformOps/Steps.h"

namespace mlir::scalpel {

/// Keeps each version of some functions while a script runs, and then tests the
/// last against the first.
class EquivalenceCheck : public StepObserver {
public:
  /// `targets` are in the payload `root`. A module stands for its public
  /// functions.
  EquivalenceCheck(Operation *root, ArrayRef<Operation *> targets,
                   CheckOptions options);

  void beforeStep(Operation *step, transform::TransformState &state) override;
  /// Fails if the step leaves invalid IR.
  LogicalResult afterStep(Operation *step,
                          const DiagnosedSilenceableFailure &outcome,
                          transform::TransformState &state) override;

  struct Summary {
    unsigned numSame = 0;
    unsigned numDifferent = 0;
    /// An error for each function that could not be run, not yet reported.
    SmallVector<Diagnostic> notRun;
  };

  /// Reports an error for each function that differs and a remark for each that
  /// does not. `loc` is that of the check.
  Summary finish(Location loc);

private:
  struct Version {
    /// Without a module if the function is gone.
    Snapshot snapshot;
    /// The step that made it, after the steps that it is inside of.
    SmallVector<Operation *> steps;
  };
  struct Subject {
    /// Tells it from the functions of the same name in other modules.
    std::string path;
    SmallVector<OperationFingerPrint, 1> fingerprints;
    SmallVector<Version, 0> versions;
  };

  void record(Subject &subject, func::FuncOp function,
              SymbolTableCollection &symbols);
  void reportDifference(const Subject &subject, Verdict verdict);

  Operation *root;
  CheckOptions options;
  OperationFingerPrint rootFingerprint;
  SmallVector<Subject, 0> subjects;
  /// The targets that are neither functions nor modules.
  SmallVector<std::pair<Location, OperationName>> strays;
  SmallVector<Operation *> activeSteps;
};

} // namespace mlir::scalpel

#endif // SCALPEL_TRANSFORMOPS_EQUIVALENCECHECK_H
