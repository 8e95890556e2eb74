//===- meter-opt.cpp - An opt tool that builds on Scalpel -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "scalpel/Rewrites/Morph/Recognizer.h"
#include "scalpel/TransformOps/Extension.h"

using namespace mlir;

namespace {
/// `meter.sample` records a value. It is this project's only op.
class SampleOp
    : public Op<SampleOp, OpTrait::OneOperand, OpTrait::ZeroResults> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SampleOp)

  using Op::Op;
  static StringRef getOperationName() { return "meter.sample"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

class MeterDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MeterDialect)

  explicit MeterDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<MeterDialect>()) {
    addOperations<SampleOp>();
  }
  static StringRef getDialectNamespace() { return "meter"; }
};

/// Calls a rewrite from C++: plan, then apply or explain.
class NameSampledOps : public PassWrapper<NameSampledOps, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NameSampledOps)

  StringRef getArgument() const override { return "name-sampled-ops"; }
  StringRef getDescription() const override {
    return "Specialize the linalg ops whose results are sampled";
  }

  void runOnOperation() override {
    SmallVector<SampleOp> samples;
    getOperation()->walk([&](SampleOp sample) { samples.push_back(sample); });

    IRRewriter rewriter(&getContext());
    scalpel::Recognizer recognizer(scalpel::LinalgForm::Named,
                                   /*dropFlags=*/false);
    for (SampleOp sample : samples) {
      Operation *producer = sample->getOperand(0).getDefiningOp();
      if (!producer)
        continue;
      scalpel::OrRefusal<scalpel::MorphPlan> plan = recognizer.plan(producer);
      if (plan)
        scalpel::applyMorph(rewriter, *plan);
      else
        for (const scalpel::Note &note : plan.takeRefusal().explain())
          emitRemark(note.loc, note.text);
    }
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  registry.insert<MeterDialect>();
  PassRegistration<NameSampledOps>();
  scalpel::registerTransformExtension(registry);
  return asMainReturnCode(MlirOptMain(argc, argv, "meter-opt", registry));
}
