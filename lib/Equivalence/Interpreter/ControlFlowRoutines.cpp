//===- ControlFlowRoutines.cpp - Branches, loops and calls ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

/// The condition or flag, which is the first of `ports`.
static int64_t getFlag(Call &call, ArrayRef<Port> ports) {
  return requireDefined(call[ports.front()], "branches on");
}

static void run(cf::BranchOp op, Call &call) {
  call.branch(0, op.getDestOperands());
}

static void run(cf::CondBranchOp op, Call &call) {
  if (getFlag(call, call.getOperands()))
    call.branch(0, op.getTrueDestOperands());
  else
    call.branch(1, op.getFalseDestOperands());
}

static void run(cf::SwitchOp op, Call &call) {
  int64_t flag = getFlag(call, call.getOperands());
  if (DenseIntElementsAttr cases = op.getCaseValuesAttr())
    for (auto [number, value] : llvm::enumerate(cases))
      if (value.getSExtValue() == flag)
        return call.branch(number + 1, op.getCaseOperands(number));
  call.branch(0, op.getDefaultOperands());
}

static void run(cf::AssertOp op, Call &call) {
  if (!getFlag(call, call.getOperands()))
    trap("fails the assertion \"" + op.getMsg() + "\"");
}

static void run(ub::UnreachableOp op, Call &call) {
  trap("reaches unreachable code");
}

static void run(func::CallOp op, Call &call) {
  const Function &callee = *call.instruction.callee;
  Frame &frame = pushFrame(callee.numScalars, callee.numArrays);
  transfer(frame, callee.body.front().arguments, call.frame,
           call.getOperands());
  transfer(call.frame, call.getResults(), frame, runBody(callee.body, frame));
  Runtime::get().frames.pop_back();
}

static void runRegion(Call &call, unsigned region) {
  if (!call.instruction.regions[region].empty())
    call.assign(call.getResults(), call.run(region));
}

static void run(scf::IfOp op, Call &call) {
  runRegion(call, getFlag(call, call.getOperands()) ? 0 : 1);
}

static void run(scf::IndexSwitchOp op, Call &call) {
  ArrayRef<int64_t> cases = op.getCases();
  const int64_t *found = llvm::find(cases, getFlag(call, call.getOperands()));
  runRegion(call, found == cases.end() ? 0 : found - cases.begin() + 1);
}

static void run(scf::WhileOp op, Call &call) {
  call.assign(call.getArguments(0), call.getOperands());
  while (true) {
    ArrayRef<Port> yielded = call.run(0);
    if (!getFlag(call, yielded))
      return call.assign(call.getResults(), yielded.drop_front());
    call.assign(call.getArguments(1), yielded.drop_front());
    call.assign(call.getArguments(0), call.run(1));
  }
}

/// Counts the iterations of a loop, whose bounds are signed or unsigned.
template <typename Integer>
static uint64_t countTrips(Integer lower, Integer upper, Integer step) {
  if (step <= 0 && upper > lower)
    trap("loops with the step " + Twine(step),
         Mismatch{static_cast<int64_t>(step), 1});
  if (step <= 0)
    trapIfStrict("loops with the step " + Twine(step),
                 Mismatch{static_cast<int64_t>(step), 1});
  if (upper <= lower)
    return 0;
  return llvm::divideCeil(static_cast<uint64_t>(upper) - lower,
                          static_cast<uint64_t>(step));
}

static void run(scf::ForOp op, Call &call) {
  const Port &counter = call.getArguments(0).front();
  ArrayRef<Port> carried = call.getArguments(0).drop_front();
  Dims bounds;
  for (const Port &bound : call.getOperands().take_front(3))
    bounds.push_back(requireDefined(call[bound], "bounds a loop with"));
  auto asUnsigned = [&](int64_t bound) {
    return counter.element.encode(counter.element.wrap(bound));
  };
  uint64_t trips =
      op.getUnsignedCmp()
          ? countTrips(asUnsigned(bounds[0]), asUnsigned(bounds[1]),
                       asUnsigned(bounds[2]))
          : countTrips(bounds[0], bounds[1], bounds[2]);

  call.assign(carried, call.getOperands().drop_front(3));
  for (uint64_t trip = 0; trip < trips; ++trip) {
    call[counter] = counter.element.wrap(bounds[0] + trip * bounds[2]);
    call.assign(carried, call.run(0));
  }
  call.assign(call.getResults(), carried);
}

/// Runs the body of a parallel loop for each point, in row-major order.
static void runPoints(Call &call, ArrayRef<int64_t> lower,
                      ArrayRef<int64_t> upper, ArrayRef<int64_t> steps,
                      function_ref<void(ArrayRef<Port>)> useYielded) {
  Dims trips;
  for (auto [from, to, step] : llvm::zip_equal(lower, upper, steps))
    trips.push_back(static_cast<int64_t>(countTrips(from, to, step)));
  forEachIndex(trips, [&](ArrayRef<int64_t> trip) {
    for (auto [counter, number, from, step] :
         llvm::zip(call.getArguments(0), trip, lower, steps))
      call[counter] = counter.element.wrap(multiplyAdd(number, step, from));
    useYielded(call.run(0));
  });
}

static void run(scf::ForallOp op, Call &call) {
  ArrayRef<Port> shared = call.getArguments(0).drop_front(op.getRank());
  call.assign(shared, call.getOperands().take_back(shared.size()));
  runPoints(
      call,
      call.getIndices(op.getStaticLowerBound(), op.getDynamicLowerBound()),
      call.getIndices(op.getStaticUpperBound(), op.getDynamicUpperBound()),
      call.getIndices(op.getStaticStep(), op.getDynamicStep()),
      [](ArrayRef<Port>) {});
  call.assign(call.getResults(), shared);
}

static void run(scf::ParallelOp op, Call &call) {
  ArrayRef<Port> totals = call.getResults();
  call.assign(totals, call.getOperands().take_back(totals.size()));
  Call reduce(call.instruction.regions[0].front().instructions.back(),
              call.frame);
  runPoints(call, call.getIndices(op.getLowerBound()),
            call.getIndices(op.getUpperBound()), call.getIndices(op.getStep()),
            [&](ArrayRef<Port> terms) {
              for (auto [number, total] : llvm::enumerate(totals)) {
                call.assign(reduce.getArguments(number),
                            {total, terms[number]});
                call.assign(total, reduce.run(number));
              }
            });
}

Routine equivalence::getControlFlowRoutine(Operation *op) {
  Routine runOnce = [](Call &call) { runRegion(call, 0); };
  return TypeSwitch<Operation *, Routine>(op)
      .Case<cf::AssertOp, cf::BranchOp, cf::CondBranchOp, cf::SwitchOp,
            func::CallOp, scf::ForOp, scf::ForallOp, scf::IfOp,
            scf::IndexSwitchOp, scf::ParallelOp, scf::WhileOp,
            ub::UnreachableOp>(
          [](auto op) { return [op](Call &call) { run(op, call); }; })
      .Case<memref::AllocaScopeOp, scf::ExecuteRegionOp, scf::InParallelOp>(
          [&](auto) { return runOnce; })
      // The op inside applies the mask.
      .Case([&](vector::MaskOp op) {
        return op.isEmpty() && op.getPassthru() ? nullptr : runOnce;
      })
      .Default(nullptr);
}
