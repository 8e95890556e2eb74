//===- Trace.cpp - The observer behind --trace ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trace.h"

#include "UnifiedDiff.h"
#include "scalpel/Analysis/Locations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <chrono>

using namespace mlir;
using namespace mlir::scalpel;
using Clock = std::chrono::steady_clock;

static std::string printPayload(Operation *root) {
  std::string text;
  llvm::raw_string_ostream os(text);
  root->print(os);
  return text;
}

/// As in "3 ops".
static std::string describeHandle(Value handle,
                                  transform::TransformState &state) {
  auto count = [](size_t size, StringRef noun) {
    return llvm::formatv("{0} {1}{2}", size, noun, size == 1 ? "" : "s").str();
  };
  if (isa<transform::TransformHandleTypeInterface>(handle.getType()))
    return count(llvm::range_size(state.getPayloadOps(handle)), "op");
  if (isa<transform::TransformValueHandleTypeInterface>(handle.getType()))
    return count(llvm::range_size(state.getPayloadValues(handle)), "value");
  return count(state.getParams(handle).size(), "param");
}

static std::string describe(ValueRange handles,
                            transform::TransformState &state) {
  auto sizes = llvm::map_to_vector(
      handles, [&](Value handle) { return describeHandle(handle, state); });
  return "(" + llvm::join(sizes, ", ") + ")";
}

namespace {
class Tracer : public StepObserver {
public:
  explicit Tracer(Operation *root) : root(root), payload(printPayload(root)) {}

  void beforeStep(Operation *step, transform::TransformState &state) override;
  LogicalResult afterStep(Operation *step,
                          const DiagnosedSilenceableFailure &outcome,
                          transform::TransformState &state) override;

private:
  /// A step that has begun.
  struct Frame {
    std::string operands;
    /// On the clock of the script, which stands still while this class works.
    Clock::time_point start;
  };

  void print(Operation *step, const Twine &detail, bool withChange);

  Operation *root;
  /// The text of `root` after the last step.
  std::string payload;
  SmallVector<Frame> frames;
  Clock::duration overhead{};
};
} // namespace

void Tracer::print(Operation *step, const Twine &detail, bool withChange) {
  // Standard error is not buffered, and a diff is many small writes.
  llvm::buffer_ostream os(llvm::errs());
  os.enable_colors(llvm::errs().has_colors());
  os.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << std::string(2 + 2 * frames.size(), '=') << ' '
      << formatPosition(step->getLoc()) << ": " << step->getName();
  if (auto include = dyn_cast<transform::IncludeOp>(step))
    os << ' ' << include.getTarget();
  os << ' ' << detail;
  os.resetColor() << '\n';
  if (withChange) {
    std::string before = std::exchange(payload, printPayload(root));
    printUnifiedDiff(os, before, payload);
  }
}

void Tracer::beforeStep(Operation *step, transform::TransformState &state) {
  std::string operands = describe(step->getOperands(), state);
  if (isCompoundStep(step))
    print(step, operands + " begins", /*withChange=*/false);
  frames.push_back({std::move(operands), Clock::now() - overhead});
}

LogicalResult Tracer::afterStep(Operation *step,
                                const DiagnosedSilenceableFailure &outcome,
                                transform::TransformState &state) {
  Clock::time_point end = Clock::now();
  Frame frame = frames.pop_back_val();
  std::chrono::duration<double, std::milli> time = end - overhead - frame.start;
  std::string results = outcome.succeeded()
                            ? "-> " + describe(step->getResults(), state)
                            : "fails";
  // After a definite failure the payload may be in any state.
  print(step,
        llvm::formatv("{0} {1}, {2:f2} ms", frame.operands, results,
                      time.count()),
        /*withChange=*/!outcome.isDefiniteFailure());
  overhead += Clock::now() - end;
  return success();
}

std::unique_ptr<StepObserver> scalpel::createTracer(Operation *payloadRoot) {
  return std::make_unique<Tracer>(payloadRoot);
}
