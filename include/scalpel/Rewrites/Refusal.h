//===- Refusal.h - Why a rewrite does not apply ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_REFUSAL_H
#define SCALPEL_REWRITES_REFUSAL_H

#include "mlir/IR/Location.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>
#include <utility>
#include <variant>

namespace mlir::scalpel {

/// One sentence of an explanation, at the payload op that it is about.
struct Note {
  Location loc;
  std::string text;
};
using Notes = SmallVector<Note, 2>;

/// The reason why a rewrite, or a part of one, does not apply. Most refusals
/// are never read, so the text is built on demand. It may read the IR: call
/// `explain` before anything that it mentions changes.
class Refusal {
public:
  /// A single note. `format` is a literal for `llvm::formatv`. The arguments
  /// are copied, so a `StringRef` or an `ArrayRef` must outlive the refusal.
  template <typename... Args>
  Refusal(Operation *at, const char *format, Args... args)
      : build([loc = at->getLoc(), format, args...](Notes &notes) {
          notes.push_back({loc, llvm::formatv(format, args...).str()});
        }) {}

  /// Any number of notes, for an explanation that takes work to find.
  explicit Refusal(llvm::unique_function<void(Notes &) const> build)
      : build(std::move(build)) {}

  /// This refusal, followed by the notes of `more`.
  Refusal then(Refusal more) && {
    return Refusal([first = std::move(build),
                    second = std::move(more.build)](Notes &notes) {
      first(notes);
      second(notes);
    });
  }

  /// The first note states the condition that failed; the others point at what
  /// is in the way.
  Notes explain() const {
    Notes notes;
    build(notes);
    return notes;
  }

private:
  llvm::unique_function<void(Notes &) const> build;
};

/// A `T`, or the reason why there is none.
template <typename T>
class [[nodiscard]] OrRefusal {
public:
  OrRefusal(T value) : storage(std::move(value)) {}
  OrRefusal(Refusal refusal) : storage(std::move(refusal)) {}

  explicit operator bool() const { return std::holds_alternative<T>(storage); }
  T &operator*() { return std::get<T>(storage); }
  T *operator->() { return &**this; }
  Refusal takeRefusal() { return std::move(std::get<Refusal>(storage)); }

private:
  std::variant<T, Refusal> storage;
};

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_REFUSAL_H
