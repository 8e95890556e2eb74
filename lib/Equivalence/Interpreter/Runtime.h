//===- Runtime.h - The limits and traps of a run --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INTERPRETER_RUNTIME_H
#define SCALPEL_LIB_EQUIVALENCE_INTERPRETER_RUNTIME_H

#include "Array.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/ADT/simple_ilist.h"

#include <csetjmp>
#include <deque>
#include <random>
#include <vector>

namespace mlir::scalpel::equivalence {

/// A number that was `found` where `needed` would have done. If an input has
/// that value, changing it is likely to get the run further.
struct Mismatch {
  double getMargin() const {
    return std::abs(static_cast<double>(found) - static_cast<double>(needed));
  }

  int64_t found;
  int64_t needed;
};

/// Why a run ended early.
struct Trap {
  enum Kind : uint8_t { Fault, OutOfWork, OutOfTime, OutOfMemory };

  Kind kind = Fault;
  /// Completes "it ...", as in "divides by zero".
  std::string message;
  /// Null for a trap outside of payload code.
  Operation *op = nullptr;
  std::optional<Mismatch> mismatch;
  /// How many sizes and indices the op had looked at.
  unsigned numChecks = 0;
};

/// Moves float results by a unit in the last place, to find out how much the
/// outputs depend on rounding.
struct Noise {
  /// Up, down, or 0 for either at random.
  int direction = 0;
  /// Whether to move results that needed no rounding too.
  bool movesExactResults = false;
};

struct RunOptions {
  /// About one unit for each scalar op and each element that is moved.
  int64_t maxWork = INT64_MAX;
  /// Whether to end the run on behaviour that MLIR does not clearly define.
  /// Such a run proves nothing about the original, and is no fault of the
  /// new version.
  bool isStrict = false;
  bool hasAliasedArguments = false;
  std::optional<Noise> noise;
};

/// The values of one call.
struct Frame {
  std::vector<Scalar> scalars;
  std::vector<Array> arrays;
};

/// The one runtime of the process. Only a child process may use it: it is not
/// thread-safe, and a trap skips destructors.
struct Runtime { // NOLINT(bugprone-random-generator-seed)
  static Runtime &get() {
    static Runtime runtime;
    return runtime;
  }

  /// Calls `body`, and returns the trap that ended it, if one did.
  std::optional<Trap> run(const RunOptions &options, function_ref<void()> body);

  /// Frees all memory of the payload, including what traps have leaked. No
  /// array may be read afterwards.
  void reclaim();

  /// The op that is running, and how many sizes and indices it has looked at.
  Operation *op = nullptr;
  unsigned numChecks = 0;
  llvm::simple_ilist<Buffer> buffers;
  std::deque<Frame> frames;
  /// The values of globals and of shaped constants.
  DenseMap<Operation *, Array> statics;

  RunOptions options;
  /// Picks the direction of noise. Each trial seeds it.
  std::minstd_rand coin;
  /// Whether a sum or product of finite floats was infinite in this run.
  bool hasOverflowed = false;

  int64_t liveBytes = 0;
  int64_t maxBytes = 0;
  /// See `getTime`.
  double deadline = 0;
  /// Of this run.
  int64_t work = 0;
  int64_t nextAudit = 0;

  uintptr_t stackBase = 0;
  Trap trap;
  std::jmp_buf onTrap = {};
};

/// Seconds on a steady clock.
double getTime();

[[noreturn]] void trap(const Twine &message,
                       std::optional<Mismatch> mismatch = std::nullopt,
                       Trap::Kind kind = Trap::Fault);

/// Counts a check of a size or an index, and passes its outcome on.
inline bool check(bool holds) {
  ++Runtime::get().numChecks;
  return holds;
}

/// Traps in a strict run; see `RunOptions`.
void trapIfStrict(const Twine &message,
                  std::optional<Mismatch> mismatch = std::nullopt);

/// The value of an integer that must have one. `use` completes "it ... a poison
/// value".
int64_t requireDefined(const Scalar &scalar, const char *use);

/// Traps if the run has used up its work or its time.
void audit();

inline void spend(int64_t work) {
  Runtime &runtime = Runtime::get();
  runtime.work += work;
  if (runtime.work >= runtime.nextAudit)
    audit();
}

/// Opens the frame of a call. Traps if calls are nested too deeply.
Frame &pushFrame(size_t numScalars, size_t numArrays);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INTERPRETER_RUNTIME_H
