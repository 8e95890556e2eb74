//===- Driver.cpp - Runs a rewrite on every target of a handle ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/TransformOps/Driver.h"

#include "TrackingRewriter.h"
#include "mlir/IR/Remarks.h"
#include "scalpel/Analysis/Locations.h"
#include "scalpel/TransformOps/ScalpelOps.h"
#include "scalpel/TransformOps/Steps.h"

using namespace mlir;
using namespace mlir::scalpel;

/// A failure explains this many targets, each with this many reasons at most.
static constexpr size_t kMaxListed = 10;

static remark::RemarkOpts getRemarkOptions(Operation *op) {
  StringRef mnemonic = op->getName().getStringRef().rsplit('.').second;
  return remark::RemarkOpts::name(mnemonic).category("scalpel");
}

static bool areMissedRemarksEnabled(Operation *op) {
  // The engine tells only by handing out a remark. Overwriting discards it.
  auto probe = remark::missed(op->getLoc(), getRemarkOptions(op));
  bool enabled = static_cast<bool>(probe);
  probe = {};
  return enabled;
}

void scalpel::remarkMissed(Operation *op, const Refusal &refusal) {
  if (!areMissedRemarksEnabled(op))
    return;
  // A remark has one location, so the other notes spell theirs out.
  Notes notes = refusal.explain();
  std::string text = notes.front().text;
  for (const Note &note : llvm::drop_begin(notes))
    text += "; " + formatPosition(note.loc) + ": " + note.text;
  remark::missed(notes.front().loc, getRemarkOptions(op))
      << remark::detail::Remark::Arg("Reason", std::move(text));
}

namespace {
/// Keeps each transform op's rewrite for as long as the interpreter runs.
class RewriteCache : public transform::TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RewriteCache)

  explicit RewriteCache(transform::TransformState &state) : Extension(state) {}

  static Rewrite &get(RewriteOpInterface op, transform::TransformState &state) {
    auto *cache = state.getExtension<RewriteCache>();
    if (!cache)
      cache = &state.addExtension<RewriteCache>();
    // The attributes guard against a script op that reuses another's address.
    std::unique_ptr<Rewrite> &rewrite =
        cache->rewrites[{op, op->getName(), op->getPropertiesAsAttribute()}];
    if (!rewrite)
      rewrite = op.createRewrite();
    return *rewrite;
  }

private:
  DenseMap<std::tuple<Operation *, OperationName, Attribute>,
           std::unique_ptr<Rewrite>>
      rewrites;
};

/// Gathers the targets that decline into one silenceable failure, or passes
/// them on as remarks.
class Declines {
public:
  Declines(RewriteOpInterface op, StringRef action) : op(op), action(action) {}

  void add(Operation *target, ArrayRef<Refusal> reasons) {
    if (op.getBestEffort()) {
      for (const Refusal &reason : reasons)
        remarkMissed(op, reason);
      return;
    }
    if (++count > kMaxListed)
      return;
    targetName = target->getName().getStringRef();
    for (const Refusal &reason : reasons.take_front(kMaxListed))
      notes.append(reason.explain());
    if (reasons.size() > kMaxListed)
      notes.push_back(
          {target->getLoc(),
           llvm::formatv("and {0} more reasons", reasons.size() - kMaxListed)});
  }

  DiagnosedSilenceableFailure report(size_t numTargets) const {
    if (count == 0)
      return DiagnosedSilenceableFailure::success();
    DiagnosedSilenceableFailure failure = emitSilenceableFailure(op->getLoc());
    failure << "cannot " << action << " ";
    if (numTargets == 1)
      failure << targetName;
    else
      failure << count << " of " << numTargets << " targets";
    for (const Note &note : notes)
      failure.attachNote(note.loc) << note.text;
    if (count > kMaxListed)
      failure.attachNote() << "and " << count - kMaxListed << " more";
    return failure;
  }

private:
  mutable RewriteOpInterface op;
  StringRef action;
  size_t count = 0;
  StringRef targetName;
  Notes notes;
};
} // namespace

/// The plan for `target`, or null if it declines.
static std::unique_ptr<Plan> planTarget(RewriteOpInterface op, Rewrite &rewrite,
                                        Operation *target, Declines &declines) {
  OrRefusal<std::unique_ptr<Plan>> planned = rewrite.plan(target);
  if (!planned) {
    declines.add(target, planned.takeRefusal());
    return nullptr;
  }
  std::unique_ptr<Plan> plan = std::move(*planned);
  ArrayRef<Refusal> stayed = plan->getStayed();
  if (plan->isEmpty() && op.getMustApply()) {
    Refusal nothing(target, "there is nothing to do in this op");
    declines.add(target, stayed.empty() ? ArrayRef(nothing) : stayed);
    return nullptr;
  }

  for (const Refusal &reason : stayed)
    remarkMissed(op, reason);
  if (plan->isEmpty())
    return plan;
  if (auto remark = remark::passed(target->getLoc(), getRemarkOptions(op))) {
    std::string text;
    llvm::raw_string_ostream os(text);
    plan->describe(os);
    remark << text;
  }
  return plan;
}

/// Whether anything looks at the ops in `result`. Filling a handle is a good
/// part of the cost of a cheap rewrite. A type other than `any_op` checks them.
static bool isLookedAt(Value result, transform::TransformState &state) {
  return !result.use_empty() || !isa<transform::AnyOpType>(result.getType()) ||
         isObserved(state);
}

DiagnosedSilenceableFailure scalpel::drive(RewriteOpInterface op,
                                           transform::TransformResults &results,
                                           transform::TransformState &state) {
  using Pin = TrackingRewriter::Pin;
  TrackingRewriter rewriter(cast<transform::TransformOpInterface>(*op), state);
  Rewrite &rewrite = RewriteCache::get(op, state);
  rewrite.forgetPayload();

  // One target's rewrite may replace or erase another target, or a result.
  SmallVector<Pin> targets;
  DenseSet<Operation *> seen;
  for (Operation *target : state.getPayloadOps(op->getOperand(0)))
    if (seen.insert(target).second)
      targets.push_back(rewriter.pin(target));

  Declines declines(op, rewrite.getAction());
  SmallVector<SmallVector<Pin>, 2> made(op->getNumResults());
  auto wanted = llvm::map_to_vector<2>(op->getResults(), [&](Value result) {
    return isLookedAt(result, state);
  });
  for (Pin pin : targets) {
    Operation *target = rewriter.get(pin);
    std::unique_ptr<Plan> plan =
        target ? planTarget(op, rewrite, target, declines) : nullptr;
    if (!plan)
      continue;
    rewriter.setInsertionPoint(target);
    for (auto [pins, isWanted, result] :
         llvm::zip_equal(made, wanted, plan->apply(rewriter)))
      if (isWanted)
        pins.push_back(rewriter.pin(result));
  }

  for (auto [handle, pins] : llvm::zip_equal(op->getOpResults(), made)) {
    SmallVector<Operation *> ops;
    for (Pin pin : pins)
      if (Operation *result = rewriter.get(pin))
        ops.push_back(result);
    results.set(handle, ops);
  }
  return declines.report(targets.size());
}
