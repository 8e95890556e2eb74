//===- PrependPass.cpp - Puts a pass in front of a pipeline ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PrependPass.h"

using namespace mlir;

namespace {
class PipelinePass : public PassWrapper<PipelinePass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PipelinePass)

  explicit PipelinePass(const OpPassManager &pipeline) : pipeline(pipeline) {}

  StringRef getName() const override { return "Pipeline"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    pipeline.getDependentDialects(registry);
  }

  void runOnOperation() override {
    if (failed(runPipeline(pipeline, getOperation())))
      signalPassFailure();
  }

private:
  OpPassManager pipeline;
};
} // namespace

void scalpel::prependPass(OpPassManager &manager, std::unique_ptr<Pass> pass) {
  auto rest =
      manager.empty() ? nullptr : std::make_unique<PipelinePass>(manager);
  manager.clear();
  manager.addPass(std::move(pass));
  if (rest)
    manager.addPass(std::move(rest));
}
