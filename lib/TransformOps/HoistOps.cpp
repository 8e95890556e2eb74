//===- HoistOps.cpp - hoist_subsets ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Hoist/Hoist.h"
#include "scalpel/TransformOps/Driver.h"
#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {
class HoistSubsetsPlan : public Plan {
public:
  HoistSubsetsPlan(Operation *transformOp, HoistPlan plan)
      : transformOp(transformOp), plan(std::move(plan)) {}

  bool isEmpty() const override { return plan.isEmpty(); }
  void describe(raw_ostream &os) const override { plan.describe(os); }
  ArrayRef<Refusal> getStayed() const override { return plan.getStayed(); }

  SmallVector<Operation *, 2> apply(RewriterBase &rewriter) override {
    return {applyHoist(rewriter, plan, [&](const Refusal &reason) {
      remarkMissed(transformOp, reason);
    })};
  }

private:
  Operation *transformOp;
  HoistPlan plan;
};

class HoistSubsets : public Rewrite {
public:
  explicit HoistSubsets(HoistSubsetsOp op) : op(op) {}

  StringRef getAction() const override { return "hoist subsets out of"; }
  void forgetPayload() override { cache.emplace(); }

  OrRefusal<std::unique_ptr<Plan>> plan(Operation *target) override {
    OrRefusal<HoistPlan> planned = planHoist(target, op.getNested(), *cache);
    if (!planned)
      return planned.takeRefusal();
    return {std::make_unique<HoistSubsetsPlan>(op, std::move(*planned))};
  }

private:
  HoistSubsetsOp op;
  std::optional<HoistCache> cache{std::in_place};
};
} // namespace

std::unique_ptr<Rewrite> HoistSubsetsOp::createRewrite() {
  return std::make_unique<HoistSubsets>(*this);
}
