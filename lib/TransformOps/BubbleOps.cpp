//===- BubbleOps.cpp - bubble_up_extract_slice ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Bubble/Bubble.h"
#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {
class SliceMove : public Plan {
public:
  SliceMove(BubblePlan plan, IndexFacts &facts)
      : plan(std::move(plan)), facts(facts) {}

  bool isEmpty() const override { return false; }

  void describe(raw_ostream &os) const override {
    os << "moves above " << plan.reshape->getName();
  }

  SmallVector<Operation *, 2> apply(RewriterBase &rewriter) override {
    BubbleResult result = applyBubble(rewriter, plan, facts);
    return {result.slice, result.reshape};
  }

private:
  BubblePlan plan;
  IndexFacts &facts;
};

class BubbleRewrite : public Rewrite {
public:
  StringRef getAction() const override { return "bubble up"; }

  void forgetPayload() override { facts = IndexFacts(); }

  OrRefusal<std::unique_ptr<Plan>> plan(Operation *target) override {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(target);
    if (!slice)
      return Refusal(target, "the target is a {0}, not a tensor.extract_slice",
                     target->getName().getStringRef());
    OrRefusal<BubblePlan> planned = planBubble(slice, facts);
    if (!planned)
      return planned.takeRefusal();
    return {std::make_unique<SliceMove>(std::move(*planned), facts)};
  }

private:
  IndexFacts facts;
};
} // namespace

std::unique_ptr<Rewrite> BubbleUpExtractSliceOp::createRewrite() {
  return std::make_unique<BubbleRewrite>();
}
