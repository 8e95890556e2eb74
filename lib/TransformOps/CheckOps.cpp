//===- CheckOps.cpp - check_equivalence -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/TransformOps/EquivalenceCheck.h"
#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;
using namespace mlir::scalpel;

CheckOptions CheckEquivalenceOp::getOptions() {
  CheckOptions options;
  options.seed = getSeed().value_or(options.seed);
  options.runs = getRuns();
  if (FloatAttr tolerance = getToleranceAttr())
    options.tolerance = tolerance.getValueAsDouble();
  options.inputs = getInputsAttr();
  options.noAlias = getNoAlias();
  options.timeoutSeconds = getTimeout().value_or(options.timeoutSeconds);
  options.memoryMiB = getMemoryLimit().value_or(options.memoryMiB);
  options.reproducerPath = getReproducer().value_or("");
  return options;
}

DiagnosedSilenceableFailure
CheckEquivalenceOp::apply(transform::TransformRewriter &,
                          transform::TransformResults &results,
                          transform::TransformState &state) {
  EquivalenceCheck check(state.getTopLevel(),
                         llvm::to_vector(state.getPayloadOps(getFunctions())),
                         getOptions());
  DiagnosedSilenceableFailure outcome =
      applyObserved(getBodyRegion().front(), check, results, state);
  if (outcome.isDefiniteFailure())
    return outcome;

  EquivalenceCheck::Summary summary = check.finish(getLoc());
  SmallVector<Diagnostic> errors;
  if (outcome.isSilenceableFailure())
    outcome.takeDiagnostics(errors);
  llvm::move(summary.notRun, std::back_inserter(errors));
  if (summary.numDifferent) {
    for (Diagnostic &error : errors)
      getContext()->getDiagEngine().emit(std::move(error));
    return DiagnosedSilenceableFailure::definiteFailure();
  }
  return errors.empty() ? DiagnosedSilenceableFailure::success()
                        : DiagnosedSilenceableFailure::silenceableFailure(
                              std::move(errors));
}

void CheckEquivalenceOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getFunctionsMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::onlyReadsPayload(effects);
  // If the op owned up to consuming its operand, the interpreter would
  // invalidate the handles inside the functions before the body could use them.
  for (auto step : getBodyRegion().getOps<MemoryEffectOpInterface>()) {
    SmallVector<MemoryEffects::EffectInstance> inner;
    step.getEffects(inner);
    llvm::copy_if(inner, std::back_inserter(effects), [&](auto &effect) {
      Value handle = effect.getValue();
      return !handle || (handle != getFunctions() &&
                         handle.getParentRegion() != &getBodyRegion());
    });
  }
}

LogicalResult CheckEquivalenceOp::verify() {
  if (FloatAttr tolerance = getToleranceAttr();
      tolerance && !(tolerance.getValueAsDouble() >= 0))
    return emitOpError("expects 'tolerance' to be at least 0");
  Block &body = getBodyRegion().front();
  for (Operation &step : body.without_terminator())
    if (!isa<transform::TransformOpInterface>(step))
      return step.emitOpError(
          "is not a transform op, so it cannot be a step of check_equivalence");
  if (body.getTerminator()->getOperandTypes() != getResultTypes())
    return emitOpError("expects its body to yield the types of its results");
  return success();
}
