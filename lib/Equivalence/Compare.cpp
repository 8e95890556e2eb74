//===- Compare.cpp - Tests two versions of a function ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Equivalence/Compare.h"

#include "Campaign.h"
#include "Child.h"
#include "Interpreter/Kernel.h"
#include "Reproducer.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

/// About what the interpreter does on a current core. A function is refused if
/// one run of each version would not finish at this rate.
static constexpr int64_t kWorkPerSecond = 100'000'000;
/// The child keeps the time limit itself. This is for one that hangs.
static constexpr double kGraceSeconds = 2;

static Verdict refuse(const Refusal &refusal, StringRef prefix = "") {
  Note reason = refusal.explain().front();
  return {Verdict::CouldNotRun,
          (prefix + reason.text).str(),
          {{reason.loc, "here"}},
          {}};
}

static std::optional<Refusal> checkSize(const Program &program, int64_t work,
                                        const CheckOptions &options) {
  func::FuncOp function = program.getEntry();
  double elements = 0;
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes()))
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      elements += multiplyStatic(getArrayShape(type));
  double mebibytes = std::ceil(elements * sizeof(Scalar) / (1 << 20));
  if (mebibytes > static_cast<double>(options.memoryMiB))
    return Refusal(function,
                   "it is too large: its arguments and results have {0:F0} "
                   "elements, which take "
                   "{1:F0} MiB in the check, and the memory limit is {2} MiB",
                   elements, mebibytes, options.memoryMiB);
  if (int64_t limit = options.timeoutSeconds * kWorkPerSecond / 2; work > limit)
    return Refusal(function,
                   "it is too large: a run takes about {0} operations, and the "
                   "limit is {1} for a timeout of {2} s",
                   work, limit, options.timeoutSeconds);
  return std::nullopt;
}

static SmallVector<OutputInfo> listOutputs(const Program &before,
                                           const Program &after) {
  SmallVector<OutputInfo> outputs;
  func::FuncOp function = before.getEntry();
  for (unsigned number = 0; number < function.getNumResults(); ++number)
    outputs.push_back(
        {OutputInfo::Result, "result " + std::to_string(number), number});
  for (unsigned number = 0; number < function.getNumArguments(); ++number)
    if (isa<BaseMemRefType>(function.getArgumentTypes()[number]))
      outputs.push_back(
          {OutputInfo::Argument, "argument " + std::to_string(number), number});
  SymbolTable symbols(after.getModule());
  for (auto global : before.getModule().getOps<memref::GlobalOp>()) {
    auto same = symbols.lookup<memref::GlobalOp>(global.getName());
    if (same && same.getType() != global.getType())
      continue;
    if (!global.getConstant())
      outputs.push_back({OutputInfo::Global,
                         "@" + global.getName().str(),
                         0,
                         {global, same}});
  }
  return outputs;
}

static bool ignoresSignOfZero(const Program &program) {
  return program.getModule()
      .walk([](Operation *op) {
        return hasFastMath(op, arith::FastMathFlags::nsz)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

static Verdict run(const Experiment &experiment,
                   std::array<const Snapshot *, 2> versions,
                   const Trial *only) {
  const CheckOptions &options = experiment.options;
  llvm::Expected<llvm::json::Value> answer =
      runInChild([&] { return toJSON(runCampaign(experiment, only)); },
                 static_cast<double>(options.timeoutSeconds) + kGraceSeconds);
  Report report;
  llvm::json::Path::Root path;
  if (!answer || !fromJSON(*answer, report, path))
    report.summary =
        "the process that runs it " +
        llvm::toString(answer ? path.getError() : answer.takeError());

  Verdict verdict = {report.kind, report.summary, {}, report.witness};
  if (report.op)
    verdict.notes.push_back(
        {report.op->getLoc(),
         ("in this " + report.op->getName().getStringRef()).str()});
  if (report.kind != Verdict::Differs)
    return verdict;
  describeInputs(experiment, report.witness, verdict.notes);
  if (!options.reproducerPath.empty()) {
    llvm::Error error = saveReproducer(experiment, report, versions);
    verdict.notes.push_back(
        {UnknownLoc::get(versions[0]->function->getContext()),
         error ? "cannot save a reproducer: " + llvm::toString(std::move(error))
               : "saved a reproducer as " + options.reproducerPath});
  }
  return verdict;
}

Verdict scalpel::compare(const Snapshot &before, const Snapshot &after,
                         const CheckOptions &options, const Trial *only) {
  func::FuncOp original = before.function;
  func::FuncOp changed = after.function;
  if (original.getFunctionType() != changed.getFunctionType())
    return refuse(Refusal(changed, "its signature changed from {0} to {1}",
                          original.getFunctionType(),
                          changed.getFunctionType()));
  auto first = Program::compile(*before.module, original.getName());
  if (!first)
    return refuse(first.takeRefusal());
  auto second = Program::compile(*after.module, changed.getName());
  if (!second)
    return refuse(second.takeRefusal(), "in the new version, ");
  int64_t work = estimateWork((*first)->getModule());
  if (std::optional<Refusal> refusal = checkSize(**first, work, options))
    return refuse(*refusal);
  OrRefusal<Inputs> inputs = Inputs::analyze(before, options);
  if (!inputs)
    return refuse(inputs.takeRefusal());

  return run({{first->get(), second->get()},
              *inputs,
              options,
              listOutputs(**first, **second),
              work,
              ignoresSignOfZero(**first)},
             {&before, &after}, only);
}
