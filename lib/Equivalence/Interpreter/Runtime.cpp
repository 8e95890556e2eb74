//===- Runtime.cpp - The limits and traps of a run ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

#include <chrono>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

static constexpr int64_t kWorkBetweenAudits = 1 << 14;
/// A quarter of the stack of a thread.
static constexpr uintptr_t kMaxStackBytes = 2 << 20;

static uintptr_t getStackAddress() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

std::optional<Trap> Runtime::run(const RunOptions &newOptions,
                                 function_ref<void()> body) {
  options = newOptions;
  stackBase = getStackAddress();
  op = nullptr;
  hasOverflowed = false;
  work = 0;
  nextAudit = 0;
  statics.clear();
  // MLIR is built without exceptions.
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
  if (setjmp(onTrap) == 0) {
    body();
    return std::nullopt;
  }
  frames.clear();
  return std::move(trap);
}

void Runtime::reclaim() {
  while (!buffers.empty())
    buffers.front().release();
}

double equivalence::getTime() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

void equivalence::trap(const Twine &message, std::optional<Mismatch> mismatch,
                       Trap::Kind kind) {
  Runtime &runtime = Runtime::get();
  runtime.trap = {kind, message.str(), runtime.op, mismatch, runtime.numChecks};
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
  std::longjmp(runtime.onTrap, 1);
}

void equivalence::trapIfStrict(const Twine &message,
                               std::optional<Mismatch> mismatch) {
  if (Runtime::get().options.isStrict)
    trap(message, mismatch);
}

int64_t equivalence::requireDefined(const Scalar &scalar, const char *use) {
  if (scalar.getShadow() != Defined)
    trap(Twine(use) + (scalar.getShadow() & Poison
                           ? " a poison value"
                           : " an uninitialized value"));
  return scalar.getInteger();
}

void equivalence::audit() {
  Runtime &runtime = Runtime::get();
  runtime.nextAudit = runtime.work + kWorkBetweenAudits;
  if (runtime.work > runtime.options.maxWork)
    trap("does not finish within " + Twine(runtime.options.maxWork) +
             " operations",
         std::nullopt, Trap::OutOfWork);
  if (getTime() > runtime.deadline)
    trap("does not finish within the time limit", std::nullopt,
         Trap::OutOfTime);
}

Frame &equivalence::pushFrame(size_t numScalars, size_t numArrays) {
  Runtime &runtime = Runtime::get();
  size_t bytes = numScalars * sizeof(Scalar) + numArrays * sizeof(Array);
  if (runtime.stackBase - getStackAddress() > kMaxStackBytes ||
      runtime.frames.size() * bytes > static_cast<size_t>(runtime.maxBytes))
    trap("nests calls too deeply", std::nullopt, Trap::OutOfMemory);
  spend(8 + static_cast<int64_t>(bytes / 64));
  return runtime.frames.emplace_back(
      Frame{std::vector<Scalar>(numScalars), std::vector<Array>(numArrays)});
}
