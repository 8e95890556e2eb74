//===- Estimate.cpp - The work of a run, before it starts -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

double equivalence::multiplyStatic(ArrayRef<int64_t> sizes) {
  double product = 1;
  for (int64_t size : sizes)
    product *= ShapedType::isStatic(size) ? static_cast<double>(size) : 1;
  return product;
}

/// How often the regions of `op` run.
static double countRepeats(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return multiplyStatic(structured.getStaticLoopRanges());
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return 1;
  auto lower = loop.getLoopLowerBounds();
  auto upper = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  if (!lower || !upper || !steps)
    return 1;
  double repeats = 1;
  for (auto [from, to, by] : llvm::zip_equal(*lower, *upper, *steps)) {
    auto bounds = getConstantIntValues({from, to, by});
    if (!bounds || (*bounds)[2] <= 0)
      continue;
    SmallVector<double, 3> real(bounds->begin(), bounds->end());
    repeats *= std::max(0.0, std::ceil((real[1] - real[0]) / real[2]));
  }
  return repeats;
}

int64_t equivalence::estimateWork(ModuleOp module) {
  // A callee counts once, however often it is called.
  DenseMap<Operation *, double> inner;
  module->walk([&](Operation *op) {
    if (op == module)
      return;
    double work = 1;
    if (op->getNumRegions())
      work += countRepeats(op) * (2 + inner.lookup(op));
    inner[op->getParentOp()] += work;
  });
  return static_cast<int64_t>(std::min(inner.lookup(module), 1e18));
}
