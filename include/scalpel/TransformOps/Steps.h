//===- Steps.h - Watches a script step by step ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_STEPS_H
#define SCALPEL_TRANSFORMOPS_STEPS_H

#include "mlir/Dialect/Transform/IR/TransformOps.h"

namespace mlir::scalpel {

/// Is told of each transform op that runs, in order. The steps of a compound
/// step come between its two calls. It is not told of an op that the
/// interpreter rejects, as for the use of a consumed handle.
class StepObserver {
public:
  virtual ~StepObserver() = default;

  /// The operands of `step` can be read in `state`.
  virtual void beforeStep(Operation *step, transform::TransformState &state) {}

  /// The results of `step` can be read in `state` if `outcome` is a success.
  /// A failure, with an error emitted, stops the script for good.
  virtual LogicalResult afterStep(Operation *step,
                                  const DiagnosedSilenceableFailure &outcome,
                                  transform::TransformState &state) = 0;
};

/// Whether observers are also told of the steps inside `step`, as they are for
/// `sequence`, `include` and `check_equivalence`. A `foreach` is one step.
bool isCompoundStep(Operation *step);

/// Whether an observer may read the results of the step that is running.
bool isObserved(transform::TransformState &state);

/// Runs `entry` on `payloadRoot` as the interpreter does. The observers are
/// told of the steps in its body.
LogicalResult applyObserved(Operation *payloadRoot,
                            transform::NamedSequenceOp entry,
                            ArrayRef<StepObserver *> observers,
                            const transform::TransformOptions &options = {});

/// Runs the steps of `body` up to the first failure, and sets `results` to what
/// it yields. `observer` joins the observers that `state` has for that long.
DiagnosedSilenceableFailure applyObserved(Block &body, StepObserver &observer,
                                          transform::TransformResults &results,
                                          transform::TransformState &state);

} // namespace mlir::scalpel

#endif // SCALPEL_TRANSFORMOPS_STEPS_H
