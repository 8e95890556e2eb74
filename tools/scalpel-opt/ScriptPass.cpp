//===- ScriptPass.cpp - The pass behind --script and --entry --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ScriptPass.h"

#include "Script.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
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
    if (failed(transform::applyTransformNamedSequence(
            getOperation(), script->entry, /*transformModule=*/nullptr,
            transform::TransformOptions())))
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
