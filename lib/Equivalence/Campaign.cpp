//===- Campaign.cpp - The runs of one comparison --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Campaign.h"

#include "Outputs.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

/// Unless the user asks for a number of runs, a slow function gets fewer and a
/// quick one more. Work is counted instead of time, so that a check gives the
/// same answer each time.
static constexpr int64_t kDefaultRuns = 42;
static constexpr int64_t kMostRuns = 500;
static constexpr int64_t kSmallWork = 200'000;
static constexpr int64_t kFewestRuns = 3;
static constexpr int64_t kWorkBudget = 25'000'000;

/// A proposal is dropped after this many changes, or this many in a row that do
/// not help.
static constexpr int64_t kMaxRepairs = 256;
static constexpr int64_t kPatience = 24;
static constexpr int64_t kProposalsPerRun = 4;
static constexpr int64_t kMaxOutOfMemory = 32;
static constexpr int kNumNoisyRuns = 16;

/// Many inputs make a loop endless, so the original starts with little work.
static constexpr int64_t kFirstMaxWork = 500'000;
/// A new version that takes this much more work is taken never to finish.
static constexpr int64_t kMaxSlowdown = 1000;
static constexpr int64_t kMaxExtraWork = 50'000'000;

namespace {
class Campaign {
public:
  explicit Campaign(const Experiment &experiment)
      : experiment(experiment), random(experiment.options.seed),
        maxWork(kFirstMaxWork + 8 * experiment.estimatedWork) {}

  void search();
  /// Returns the trap if the original rejects the inputs.
  std::optional<Trap> attempt(const Trial &trial);
  Report conclude();

  void liftWorkLimit() { maxWork = INT64_MAX; }

private:
  std::optional<Trap> execute(unsigned version, const Trial &trial,
                              RunOptions options, Outputs &outputs);
  void judge(const Trial &trial, const Outputs &before, const Outputs &after);
  void excuseRounding(const Trial &trial, const Outputs &before,
                      Discrepancies &discrepancies);
  void discard(const Trap &trap, unsigned version);
  Report &differ(const Trial &trial, std::string summary);
  void climb(Trial trial);
  bool isOver() const;

  const Experiment &experiment;
  Random random;
  int64_t maxWork;
  int64_t totalWork = 0;
  bool isOutOfTime = false;
  /// Whether the last discarded run may only need a higher limit.
  bool wasOutOfWork = false;

  std::vector<Trial> accepted;
  int64_t numDiscarded = 0;
  int64_t numOutOfWork = 0;
  int64_t numOutOfMemory = 0;
  int64_t numCompared = 0;
  int64_t numUndefined = 0;
  /// Why the most telling of the discarded runs was.
  Trap obstacle;
  std::optional<Report> difference;
};
} // namespace

std::optional<Trap> Campaign::execute(unsigned version, const Trial &trial,
                                      RunOptions options, Outputs &outputs) {
  Runtime &runtime = Runtime::get();
  options.hasAliasedArguments = !trial.aliases.empty();
  std::optional<Trap> trap = runtime.run({}, [&] {
    SmallVector<Array> arguments = experiment.inputs.makeArguments(trial);
    totalWork += std::exchange(runtime.work, 0);
    runtime.options = options;
    SmallVector<Array> results = experiment.versions[version]->run(arguments);
    runtime.options.maxWork = INT64_MAX;
    for (const OutputInfo &info : experiment.outputs) {
      // A global that the new version has dropped keeps its initial value.
      Operation *global = info.globals[info.globals[version] ? version : 0];
      Array array = info.kind == OutputInfo::Result     ? results[info.number]
                    : info.kind == OutputInfo::Argument ? arguments[info.number]
                                                        : getGlobal(global);
      // A payload may free a buffer that it is given.
      if (!array.buffer->cells && info.kind == OutputInfo::Argument)
        array = Array::allocate(array.element, array.sizes);
      outputs.arrays.push_back(array.clone());
    }
  });
  outputs.hasOverflowed = runtime.hasOverflowed;
  totalWork += runtime.work;
  isOutOfTime |= trap && trap->kind == Trap::OutOfTime;
  return trap;
}

/// Whether `next` ends a run later than `last` does, or at the same place by a
/// smaller margin. Nothing if they cannot be told apart.
static std::optional<bool> isFurther(const Trap &next, const Trap &last) {
  if (next.kind != Trap::Fault || last.kind != Trap::Fault)
    return last.kind != Trap::Fault ? std::nullopt : std::optional(false);
  if (next.op == last.op) {
    if (next.numChecks != last.numChecks)
      return next.numChecks > last.numChecks;
    if (!next.mismatch || !last.mismatch)
      return std::nullopt;
    return next.mismatch->getMargin() < last.mismatch->getMargin();
  }
  for (Operation *op = last.op; op && next.op && !isa<func::FuncOp>(op);
       op = op->getParentOp())
    if (Operation *other = op->getBlock()->findAncestorOpInBlock(*next.op))
      return other == op || op->isBeforeInBlock(other);
  return std::nullopt;
}

/// Whether `next` says more than `last` about why no run is usable.
static bool isMoreTelling(const Trap &next, const Trap &last) {
  if (next.kind == Trap::OutOfTime)
    return last.kind == Trap::OutOfWork;
  return next.kind != Trap::Fault ||
         (last.kind == Trap::Fault && isFurther(next, last) == true);
}

void Campaign::discard(const Trap &trap, unsigned version) {
  numOutOfMemory += trap.kind == Trap::OutOfMemory;
  wasOutOfWork = trap.kind == Trap::OutOfWork;
  if (numDiscarded++ == 0 || version == 1 || isMoreTelling(trap, obstacle)) {
    obstacle = trap;
    obstacle.message =
        (version ? "the new version " : "the original ") + trap.message;
  }
}

Report &Campaign::differ(const Trial &trial, std::string summary) {
  Report &report = difference.emplace();
  report.kind = Verdict::Differs;
  report.summary = std::move(summary);
  report.witness = trial;
  return report;
}

static bool haveSameShape(const Array &a, const Array &b) {
  return a.sizes == b.sizes;
}

void Campaign::excuseRounding(const Trial &trial, const Outputs &before,
                              Discrepancies &discrepancies) {
  Runtime::get().coin.seed(trial.seed);
  for (int run = 0; run < kNumNoisyRuns; ++run) {
    if (discrepancies.getRemaining().empty())
      return;
    RunOptions options;
    options.maxWork = maxWork;
    options.noise = {run < 2 ? 1 : run < 4 ? -1 : 0, run % 2 == 1};
    Outputs disturbed;
    if (!execute(0, trial, options, disturbed) &&
        llvm::equal(before.arrays, disturbed.arrays, haveSameShape))
      discrepancies.excuse(disturbed, *options.noise);
  }
}

void Campaign::judge(const Trial &trial, const Outputs &before,
                     const Outputs &after) {
  for (auto [output, old, changed] :
       llvm::enumerate(before.arrays, after.arrays)) {
    if (!haveSameShape(old, changed)) {
      differ(trial,
             llvm::formatv("{0} had the shape {1} and has the shape {2}",
                           experiment.outputs[output].label,
                           formatShape(old.sizes), formatShape(changed.sizes)))
          .output = output;
      return;
    }
  }

  std::optional<double> tolerance = experiment.options.tolerance;
  Discrepancies discrepancies(before, after, tolerance,
                              experiment.ignoresSignOfZero);
  if (!tolerance)
    excuseRounding(trial, before, discrepancies);
  if (discrepancies.getRemaining().empty()) {
    accepted.push_back(trial);
    numCompared += discrepancies.numCompared;
    numUndefined += discrepancies.numUndefined;
    return;
  }

  Discrepancies::Place place = discrepancies.getRemaining().front();
  const Array &old = before.arrays[place.output];
  SmallVector<int64_t> index =
      delinearize(static_cast<int64_t>(place.position), old.strides);
  Report &report = differ(
      trial,
      llvm::formatv(
          "{0}{1} was {2} and is {3}", experiment.outputs[place.output].label,
          index.empty() ? "" : " at " + llvm::interleaved_array(index).str(),
          format(old.at(index), old.element),
          format(after.arrays[place.output].at(index), old.element)));
  if (isOutOfTime)
    report.summary += "; the time limit cut short the test for rounding errors";
  report.output = place.output;
  report.index.emplace(index.begin(), index.end());
}

std::optional<Trap> Campaign::attempt(const Trial &trial) {
  Runtime::get().reclaim();
  Outputs before;
  RunOptions options;
  options.maxWork = maxWork;
  options.isStrict = true;
  if (std::optional<Trap> trap = execute(0, trial, options, before)) {
    discard(*trap, 0);
    // Perhaps the function just takes long.
    if (trap->kind == Trap::OutOfWork && accepted.empty() &&
        ++numOutOfWork % 3 == 0)
      maxWork = llvm::SaturatingMultiply<uint64_t>(maxWork, 8) / 2;
    return trap;
  }

  Outputs after;
  options.maxWork = kMaxSlowdown * Runtime::get().work + kMaxExtraWork;
  options.isStrict = false;
  std::optional<Trap> trap = execute(1, trial, options, after);
  if (!trap)
    judge(trial, before, after);
  else if (trap->kind == Trap::OutOfTime || trap->kind == Trap::OutOfMemory)
    discard(*trap, 1);
  else
    differ(trial, "only the new version " + trap->message).op = trap->op;
  return std::nullopt;
}

bool Campaign::isOver() const {
  if (difference || isOutOfTime)
    return true;
  if (accepted.empty())
    return !wasOutOfWork &&
           (totalWork > 8 * (kWorkBudget + maxWork) ||
            numOutOfMemory > kMaxOutOfMemory ||
            (numDiscarded > 0 && !experiment.inputs.hasChoices()));
  if (!experiment.inputs.hasChoices())
    return true;
  auto numRuns = static_cast<int64_t>(accepted.size());
  if (std::optional<int64_t> wanted = experiment.options.runs)
    return numRuns >= *wanted;
  return numRuns >= kMostRuns ||
         totalWork > (numRuns >= kDefaultRuns  ? kSmallWork
                      : numRuns >= kFewestRuns ? kWorkBudget
                                               : 8 * kWorkBudget);
}

/// Changes `trial` until the original accepts it, and takes back each change
/// that does not help.
void Campaign::climb(Trial trial) {
  std::optional<Trap> trap = attempt(trial);
  int64_t patience = kPatience;
  for (int64_t left = kMaxRepairs; trap && left && patience && !isOver();
       --left) {
    Trial changed = trial;
    experiment.inputs.repair(changed, *trap, random);
    std::optional<Trap> next = attempt(changed);
    std::optional<bool> helps = next ? isFurther(*next, *trap) : true;
    patience = helps == true ? kPatience : patience - 1;
    if (helps != false) {
      trial = std::move(changed);
      trap = std::move(next);
    }
  }
}

void Campaign::search() {
  int64_t fewest = std::max(kDefaultRuns, experiment.options.runs.value_or(0));
  auto getMaxProposals = [&] {
    return kProposalsPerRun * fewest + static_cast<int64_t>(accepted.size());
  };
  for (unsigned number = 0; number < getMaxProposals() && !isOver(); ++number)
    climb(experiment.inputs.propose(number, accepted, random));
}

static std::string count(int64_t number, StringRef noun) {
  return (Twine(number) + " " + noun + (number == 1 ? "" : "s")).str();
}

Report Campaign::conclude() {
  if (difference)
    return *difference;
  // Empty arrays are accepted where nothing else is, and show nothing.
  bool isVacuous = numCompared + numUndefined == 0 && numDiscarded > 0 &&
                   !experiment.outputs.empty();
  Report report;
  if (accepted.empty() || isVacuous) {
    report.summary =
        llvm::formatv("no usable run in {0}: {1}",
                      count(numDiscarded, "attempt"), obstacle.message);
    report.op = obstacle.op;
    return report;
  }
  report.kind = Verdict::Same;
  report.summary = count(static_cast<int64_t>(accepted.size()), "run") + " (" +
                   count(numCompared, "element") + " compared";
  if (numUndefined)
    report.summary +=
        llvm::formatv(", {0} undefined in the original", numUndefined);
  if (numDiscarded)
    report.summary += ", " + count(numDiscarded, "other run") + " discarded";
  report.summary += isOutOfTime ? ", stopped by the time limit)" : ")";
  return report;
}

Report equivalence::runCampaign(const Experiment &experiment,
                                const Trial *only) {
  Runtime &runtime = Runtime::get();
  runtime.maxBytes = experiment.options.memoryMiB << 20;
  runtime.deadline =
      getTime() + static_cast<double>(experiment.options.timeoutSeconds);
  Campaign campaign(experiment);
  if (only) {
    campaign.liftWorkLimit();
    campaign.attempt(*only);
  } else {
    campaign.search();
  }
  return campaign.conclude();
}
