//===- Suggest.cpp - The pass behind --suggest ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Suggest.h"

#include "SuggestedScript.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "scalpel/Analysis/Locations.h"
#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;
using namespace mlir::scalpel;

static bool isLinalgOp(Operation *op) { return isa<linalg::LinalgOp>(op); }

static bool isSliceOfReshape(Operation *op) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  return slice &&
         isa_and_present<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
             slice.getSource().getDefiningOp());
}

static bool isLoop(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp, affine::AffineForOp>(op);
}

static bool isDefinedFunction(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function && !function.isExternal();
}

namespace {
struct Survey {
  SuggestedStep step;
  /// A rewrite is tried on the outermost ops for which this holds.
  bool (*isCandidate)(Operation *);
  /// Otherwise it is an alternative to `specialize`, and only reported.
  bool isInScript;
};

class SuggestPass : public PassWrapper<SuggestPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SuggestPass)

  explicit SuggestPass(raw_ostream &script) : script(script) {}

  StringRef getName() const override { return "Suggest"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<transform::TransformDialect>();
  }

  void runOnOperation() override;

private:
  raw_ostream &script;
};
} // namespace

static void reportRefusal(raw_ostream &os, StringRef mnemonic,
                          StringRef verdict, const Refusal &refusal) {
  Notes notes = refusal.explain();
  os << formatPosition(notes.front().loc) << ": " << mnemonic << " " << verdict
     << ": " << notes.front().text << "\n";
  for (const Note &note : llvm::drop_begin(notes))
    os << "  " << formatPosition(note.loc) << ": " << note.text << "\n";
}

static void tryOn(Operation *op, Rewrite &rewrite, Survey &survey,
                  raw_ostream &os) {
  StringRef mnemonic = survey.step.mnemonic;
  OrRefusal<std::unique_ptr<Plan>> plan = rewrite.plan(op);
  if (!plan) {
    if (survey.isInScript)
      reportRefusal(os, mnemonic, "declines", plan.takeRefusal());
    return;
  }
  if (!(*plan)->isEmpty()) {
    survey.step.targets.push_back(op);
    os << formatPosition(op->getLoc()) << ": " << mnemonic
       << " applies: " << op->getName() << " ";
    (*plan)->describe(os);
    os << "\n";
  }
  for (const Refusal &reason : (*plan)->getStayed())
    reportRefusal(os, mnemonic, "leaves", reason);
}

static void runSurvey(Operation *root, Survey &survey, raw_ostream &os) {
  // The op that the script will hold says what to plan.
  std::string text = "!any = !transform.any_op\n"
                     "%root = builtin.unrealized_conversion_cast to !any\n";
  llvm::raw_string_ostream textStream(text);
  printRewriteOp(textStream, survey.step, "root");
  OwningOpRef<ModuleOp> parsed = parseSourceString<ModuleOp>(
      text, ParserConfig(root->getContext(), /*verifyAfterParse=*/false));
  std::unique_ptr<Rewrite> rewrite =
      cast<RewriteOpInterface>(parsed->getBody()->back()).createRewrite();

  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa_and_present<transform::TransformDialect>(op->getDialect()))
      return WalkResult::skip();
    bool isCandidate = survey.isCandidate(op);
    if (isCandidate)
      tryOn(op, *rewrite, survey, os);
    // What lies in a linalg body may not outlive the script's first step.
    return isCandidate || isLinalgOp(op) ? WalkResult::skip()
                                         : WalkResult::advance();
  });
}

void SuggestPass::runOnOperation() {
  // In this order, no step erases the targets of a later one.
  Survey surveys[] = {
      {{"specialize", "", 1, {}}, isLinalgOp, true},
      {{"categorize", "", 1, {}}, isLinalgOp, false},
      {{"generalize", "", 1, {}}, isLinalgOp, false},
      {{"bubble_up_extract_slice", "", 2, {}}, isSliceOfReshape, true},
      {{"hoist_subsets", "nested, ", 1, {}}, isLoop, true},
      {{"detensorize", "", 1, {}}, isDefinedFunction, true},
  };
  llvm::buffer_ostream report(llvm::errs());
  SmallVector<SuggestedStep> steps;
  for (Survey &survey : surveys) {
    runSurvey(getOperation(), survey, report);
    if (survey.isInScript)
      steps.push_back(survey.step);
  }
  report << "would apply: ";
  llvm::interleaveComma(surveys, report, [&](const Survey &survey) {
    report << survey.step.mnemonic << " " << survey.step.targets.size();
  });
  report << "\n";
  printScript(script, steps);
  markAllAnalysesPreserved();
}

std::unique_ptr<Pass> scalpel::createSuggestPass(raw_ostream &script) {
  return std::make_unique<SuggestPass>(script);
}
