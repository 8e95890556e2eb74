//===- DetensorizeOps.cpp - transform.scalpel.detensorize -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Detensorize/Detensorize.h"
#include "scalpel/Rewrites/Detensorize/LoopNest.h"
#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {

class Detensorization final : public Plan {
public:
  Detensorization(DetensorizePlan plan, LoopNest &loops)
      : plan(std::move(plan)), loops(loops) {}

  bool isEmpty() const override { return plan.isEmpty(); }

  void describe(raw_ostream &os) const override {
    size_t carried = 0;
    for (const DetensorizePlan::Split &split : plan.splits)
      carried += split.positions.count();
    size_t ops = plan.steps.size() - plan.splits.size() + plan.unused.size();
    os << "loses the small tensors of " << ops << (ops == 1 ? " op" : " ops");
    if (carried > 0)
      os << " and " << carried << " carried value" << (carried == 1 ? "" : "s");
  }

  ArrayRef<Refusal> getStayed() const override { return plan.stayed; }

  SmallVector<Operation *, 2> apply(RewriterBase &rewriter) override {
    return {applyDetensorize(rewriter, plan, loops)};
  }

private:
  DetensorizePlan plan;
  LoopNest &loops;
};

class Detensorize final : public Rewrite {
public:
  explicit Detensorize(DetensorizeOptions options) : options(options) {}

  StringRef getAction() const override { return "detensorize"; }

  void forgetPayload() override { loops = LoopNest(); }

  OrRefusal<std::unique_ptr<Plan>> plan(Operation *target) override {
    OrRefusal<DetensorizePlan> plan = planDetensorize(target, options, loops);
    if (!plan)
      return plan.takeRefusal();
    return {std::make_unique<Detensorization>(std::move(*plan), loops)};
  }

private:
  DetensorizeOptions options;
  LoopNest loops;
};

} // namespace

std::unique_ptr<Rewrite> DetensorizeOp::createRewrite() {
  return std::make_unique<Detensorize>(DetensorizeOptions{
      static_cast<int64_t>(getMaxElements()), getAggressive()});
}
