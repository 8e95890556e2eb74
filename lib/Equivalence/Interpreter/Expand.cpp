//===- Expand.cpp - Ops that need no routine of their own -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::scalpel;

static bool needsConversion(Operation *op) {
  if (isa<arith::ScalingExtFOp, arith::ScalingTruncFOp>(op))
    return true;
  return isa_and_present<affine::AffineDialect, complex::ComplexDialect>(
             op->getDialect()) &&
         !isa<complex::ConstantOp, complex::CreateOp, complex::ImOp,
              complex::ReOp>(op);
}

static void convertOps(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  affine::populateAffineExpandIndexOpsPatterns(patterns);
  arith::populateExpandScalingExtTruncPatterns(patterns);
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  populateComplexToStandardConversionPatterns(patterns);
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return needsConversion(op) ? std::nullopt : std::optional(true);
  });
  // An op that stays is refused later, by name.
  (void)applyPartialConversion(module, target, std::move(patterns));
}

static void decompose(linalg::SoftmaxOp op) {
  if (!op.hasPureTensorSemantics())
    return;
  IRRewriter rewriter(op);
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it is checked.
  if (auto results = op.decomposeOperation(rewriter); succeeded(results))
    rewriter.replaceOp(op, *results);
}

/// The routine of a structured op only looks for indices in its own block.
static void hoist(linalg::IndexOp op) {
  Block *body = op->getParentOfType<linalg::LinalgOp>().getBlock();
  if (op->getBlock() != body)
    op->moveBefore(body, body->begin());
}

void equivalence::expandOps(ModuleOp module) {
  bool hasOpsToConvert = false;
  module.walk([&](Operation *op) {
    hasOpsToConvert |= needsConversion(op);
    if (auto index = dyn_cast<linalg::IndexOp>(op))
      hoist(index);
    else if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
      decompose(softmax);
  });
  if (hasOpsToConvert)
    convertOps(module);
}
