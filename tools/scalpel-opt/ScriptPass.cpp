//===- ScriptPass.cpp - The pass behind --script and --entry --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ScriptPass.h"

#include "Script.h"
#include "Trace.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace mlir::scalpel;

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
    std::unique_ptr<StepObserver> tracer;
    if (options.trace) {
      tracer = createTracer(getOperation());
      observers.push_back(tracer.get());
    }
    if (failed(applyObserved(getOperation(), script->entry, observers)))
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
