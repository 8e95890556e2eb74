//===- ScriptPass.cpp - The pass behind --script and --entry --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ScriptPass.h"

#include "Script.h"
#include "Trace.h"
#include "mlir/Pass/Pass.h"
#include "scalpel/TransformOps/EquivalenceCheck.h"

using namespace mlir;
using namespace mlir::scalpel;

/// A function that could not be run is only a warning, if another one passed.
static LogicalResult conclude(EquivalenceCheck &check, Location loc) {
  EquivalenceCheck::Summary summary = check.finish(loc);
  DiagnosticSeverity severity =
      summary.numSame ? DiagnosticSeverity::Warning : DiagnosticSeverity::Error;
  for (Diagnostic &error : summary.notRun) {
    InFlightDiagnostic report =
        loc.getContext()->getDiagEngine().emit(error.getLocation(), severity);
    report << error.str();
    for (Diagnostic &note : error.getNotes())
      report.attachNote(note.getLocation()) << note.str();
  }
  return success(summary.numSame && !summary.numDifferent);
}

namespace {
class ScriptPass : public PassWrapper<ScriptPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ScriptPass)

  explicit ScriptPass(ScriptOptions options) : options(std::move(options)) {}

  StringRef getName() const override { return "Script"; }

  // Parsing loads dialects, which a running pass must not.
  LogicalResult initialize(MLIRContext *context) override {
    FailureOr<Script> loaded = loadScript(context, options.path, options.entry);
    if (failed(loaded))
      return failure();
    script = std::make_shared<Script>(std::move(*loaded));
    return success();
  }

  void runOnOperation() override {
    SmallVector<StepObserver *> observers;
    std::optional<EquivalenceCheck> check;
    if (options.check)
      observers.push_back(
          &check.emplace(getOperation(), getOperation(), *options.check));
    std::unique_ptr<StepObserver> tracer;
    if (options.trace) {
      tracer = createTracer(getOperation());
      observers.push_back(tracer.get());
    }
    if (failed(applyObserved(getOperation(), script->entry, observers)) ||
        (check && failed(conclude(*check, script->entry.getLoc()))))
      signalPassFailure();
  }

private:
  ScriptOptions options;
  std::shared_ptr<Script> script;
};
} // namespace

std::unique_ptr<Pass> scalpel::createScriptPass(ScriptOptions options) {
  return std::make_unique<ScriptPass>(std::move(options));
}
