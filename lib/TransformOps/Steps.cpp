//===- Steps.cpp - Watches a script step by step --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/TransformOps/Steps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::transform;

namespace {
/// The observers of one run of the interpreter, outermost first.
struct Observers : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Observers)

  explicit Observers(TransformState &state) : Extension(state) {}

  static Observers &of(TransformState &state) {
    auto *known = state.getExtension<Observers>();
    return known ? *known : state.addExtension<Observers>();
  }

  SmallVector<StepObserver *> list;
  unsigned numBegun = 0;
};
} // namespace

static TransformOpInterface opened(Operation *step);

static DiagnosedSilenceableFailure applyStep(Operation *step,
                                             TransformState &state) {
  Observers &observers = Observers::of(state);
  unsigned numBegun = observers.numBegun;
  DiagnosedSilenceableFailure outcome = state.applyTransform(opened(step));
  if (observers.numBegun == numBegun)
    return outcome;
  bool stop = false;
  for (StepObserver *observer : llvm::reverse(observers.list))
    stop |= failed(observer->afterStep(step, outcome, state));
  if (!stop)
    return outcome;
  (void)outcome.checkAndReport();
  return DiagnosedSilenceableFailure::definiteFailure();
}

/// Runs `body` on behalf of `owner`, whose results are what `body` yields.
static DiagnosedSilenceableFailure applySteps(Operation *owner, Block &body,
                                              FailurePropagationMode mode,
                                              TransformResults &results,
                                              TransformState &state) {
  for (Operation &step : body.without_terminator()) {
    DiagnosedSilenceableFailure outcome = applyStep(&step, state);
    if (outcome.isDefiniteFailure())
      return outcome;
    if (outcome.isSilenceableFailure() &&
        mode == FailurePropagationMode::Propagate) {
      results.setRemainingToEmpty(cast<TransformOpInterface>(owner));
      return outcome;
    }
    (void)outcome.silence();
  }
  SmallVector<SmallVector<MappedValue>> yielded;
  transform::detail::prepareValueMappings(
      yielded, body.getTerminator()->getOperands(), state);
  for (auto [result, payload] : llvm::zip(owner->getResults(), yielded))
    results.setMappedValues(result, payload);
  return DiagnosedSilenceableFailure::success();
}

/// Runs a `sequence`, or the `named_sequence` that is the script's entry.
static DiagnosedSilenceableFailure
applySequence(Operation *op, TransformResults &results, TransformState &state) {
  Region &body = op->getRegion(0);
  auto scope = state.make_region_scope(body);
  if (failed(transform::detail::mapPossibleTopLevelTransformOpBlockArguments(
          state, op, body)))
    return DiagnosedSilenceableFailure::definiteFailure();
  auto sequence = dyn_cast<SequenceOp>(op);
  return applySteps(op, body.front(),
                    sequence ? sequence.getFailurePropagationMode()
                             : FailurePropagationMode::Propagate,
                    results, state);
}

static DiagnosedSilenceableFailure
applyInclude(IncludeOp op, TransformResults &results, TransformState &state) {
  auto callee =
      SymbolTable::lookupNearestSymbolFrom<NamedSequenceOp>(op, op.getTarget());
  if (callee.isExternal())
    return op.emitDefiniteFailure() << "unresolved external named sequence";

  SmallVector<SmallVector<MappedValue>> arguments;
  transform::detail::prepareValueMappings(arguments, op.getOperands(), state);
  auto scope = state.make_region_scope(callee.getBody());
  Block &body = callee.getBody().front();
  if (failed(state.mapBlockArguments(body.getArguments(), arguments)))
    return DiagnosedSilenceableFailure::definiteFailure();

  return applySteps(op, body, op.getFailurePropagationMode(), results, state);
}

/// Runs once the interpreter has accepted the operands of `step`.
static DiagnosedSilenceableFailure beginStep(Operation *step,
                                             TransformRewriter &rewriter,
                                             TransformResults &results,
                                             TransformState &state) {
  if (isa<NamedSequenceOp>(step) && !step->getRegion(0).empty())
    return applySequence(step, results, state);

  Observers &observers = Observers::of(state);
  ++observers.numBegun;
  for (StepObserver *observer : observers.list)
    observer->beforeStep(step, state);
  if (isa<SequenceOp>(step))
    return applySequence(step, results, state);
  if (auto include = dyn_cast<IncludeOp>(step))
    return applyInclude(include, results, state);
  return cast<TransformOpInterface>(step).apply(rewriter, results, state);
}

/// `step`, with `beginStep` for its `apply`.
///
/// The interpreter has no hooks, and only `applyTransform` can invalidate an
/// op's operands and map its results. So the op goes through it as usual, but
/// behind another table of interface methods. Editing the script instead would
/// race with the other threads that run it.
static TransformOpInterface opened(Operation *step) {
  using Concept = TransformOpInterface::Concept;
  static constexpr Concept methods = {
      [](const Concept *, Operation *op, TransformRewriter &rewriter,
         TransformResults &results, TransformState &state) {
        return beginStep(op, rewriter, results, state);
      },
      [](const Concept *, Operation *op) {
        return cast<TransformOpInterface>(op).allowsRepeatedHandleOperands();
      }};
  // The constructor that takes a table asserts that it is the op's own.
  struct Interface {
    Operation *op;
    const Concept *methods;
  };
  return __builtin_bit_cast(TransformOpInterface, Interface{step, &methods});
}

bool scalpel::isCompoundStep(Operation *step) {
  return isa<SequenceOp, IncludeOp>(step) ||
         step->getName().getStringRef() ==
             "transform.scalpel.check_equivalence";
}

bool scalpel::isObserved(TransformState &state) {
  return !Observers::of(state).list.empty();
}

LogicalResult scalpel::applyObserved(Operation *payloadRoot,
                                     NamedSequenceOp entry,
                                     ArrayRef<StepObserver *> observers,
                                     const TransformOptions &options) {
  return applyTransforms(
      payloadRoot, opened(entry), /*extraMapping=*/{}, options,
      /*enforceToplevelTransformOp=*/false, [&](TransformState &state) {
        llvm::append_range(Observers::of(state).list, observers);
      });
}

DiagnosedSilenceableFailure scalpel::applyObserved(Block &body,
                                                   StepObserver &observer,
                                                   TransformResults &results,
                                                   TransformState &state) {
  auto scope = state.make_region_scope(*body.getParent());
  Observers::of(state).list.push_back(&observer);
  DiagnosedSilenceableFailure outcome =
      applySteps(body.getParentOp(), body, FailurePropagationMode::Propagate,
                 results, state);
  Observers::of(state).list.pop_back();
  return outcome;
}
