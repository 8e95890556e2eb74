//===- MorphOps.cpp - generalize, specialize and categorize ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Morph/Generalize.h"
#include "scalpel/Rewrites/Morph/Recognizer.h"
#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {
class Generalization final : public Plan {
public:
  explicit Generalization(GeneralizePlan plan) : plan(plan) {}

  bool isEmpty() const override { return plan.isEmpty(); }
  void describe(raw_ostream &os) const override {
    os << "becomes linalg.generic";
  }
  SmallVector<Operation *, 2> apply(RewriterBase &rewriter) override {
    return {applyGeneralize(rewriter, plan)};
  }

private:
  GeneralizePlan plan;
};

class Generalize final : public Rewrite {
public:
  StringRef getAction() const override { return "generalize"; }
  OrRefusal<std::unique_ptr<Plan>> plan(Operation *target) override {
    OrRefusal<GeneralizePlan> plan = planGeneralize(target);
    if (!plan)
      return plan.takeRefusal();
    return {std::make_unique<Generalization>(*plan)};
  }
};

class Recognition final : public Plan {
public:
  explicit Recognition(MorphPlan plan) : plan(std::move(plan)) {}

  bool isEmpty() const override { return plan.isEmpty(); }
  void describe(raw_ostream &os) const override {
    os << "becomes " << plan.getResultName();
  }
  SmallVector<Operation *, 2> apply(RewriterBase &rewriter) override {
    return {applyMorph(rewriter, plan)};
  }

private:
  MorphPlan plan;
};

class Recognize final : public Rewrite {
public:
  Recognize(StringRef action, LinalgForm form, bool dropFlags)
      : action(action), recognizer(form, dropFlags) {}

  StringRef getAction() const override { return action; }
  OrRefusal<std::unique_ptr<Plan>> plan(Operation *target) override {
    OrRefusal<MorphPlan> plan = recognizer.plan(target);
    if (!plan)
      return plan.takeRefusal();
    return {std::make_unique<Recognition>(std::move(*plan))};
  }

private:
  StringRef action;
  Recognizer recognizer;
};
} // namespace

std::unique_ptr<Rewrite> GeneralizeOp::createRewrite() {
  return std::make_unique<Generalize>();
}

std::unique_ptr<Rewrite> SpecializeOp::createRewrite() {
  return std::make_unique<Recognize>("specialize", LinalgForm::Named,
                                     getDropFlags());
}

std::unique_ptr<Rewrite> CategorizeOp::createRewrite() {
  return std::make_unique<Recognize>("categorize", LinalgForm::Category,
                                     getDropFlags());
}
