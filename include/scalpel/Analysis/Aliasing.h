//===- Aliasing.h - Which buffers may share memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_ALIASING_H
#define SCALPEL_ANALYSIS_ALIASING_H

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseMap.h"

#include <array>

namespace mlir::scalpel {

/// Where the memory of a buffer comes from.
struct Origin {
  enum Kind {
    /// An allocation, an `llvm.noalias` argument or a constant. No write to
    /// another origin of a known kind changes it.
    Distinct,
    Argument,
    Global,
    /// Any memory but a private one, such as the result of a call.
    Unknown,
    /// The search gave up: any memory at all.
    Anything
  };
  Kind kind;
  /// Tells the origins of one kind apart.
  const void *key = nullptr;
  /// Whether the function's caller passed it in.
  bool isArgument = false;
  /// Whether it is `Distinct`, and no callee and no other thread can reach it.
  bool isPrivate = false;
};

/// Answers that take a look beyond one loop. They stay true while ops that only
/// access or view buffers are moved, cloned and erased.
class Aliasing {
public:
  /// Looks through views, selects and control flow. Proving an origin private
  /// takes a look at all its uses, so none is unless `findPrivate` is set.
  SmallVector<Origin, 2> getOrigins(Value buffer, bool findPrivate);

  /// Calls `visit` for what `op` itself, without its regions, may read or
  /// write. A null value stands for all memory that is not private.
  void visitEffects(Operation *op,
                    function_ref<void(Value, bool isWrite)> visit) {
    visitEffects(op, /*depth=*/0, visit);
  }

private:
  enum class Touch : uint8_t { None, Read, Write };
  /// What an op may do to the buffers that it is given, and to other memory.
  struct Reach {
    Touch operands = Touch::Write, elsewhere = Touch::Write;
  };

  std::optional<Origin> getOwnOrigin(Value buffer, bool findPrivate);
  void visitEffects(Operation *op, unsigned depth,
                    function_ref<void(Value, bool)> visit);
  Reach getReach(Operation *op, unsigned depth);

  DenseMap<Value, bool> privacy;
  DenseMap<Operation *, Reach> reaches;
  SymbolTableCollection symbols;
};

/// A set of ops that touch memory, searchable in constant time. Each op belongs
/// to a group, inside of which the caller has finer means to tell them apart.
class MemoryUses {
public:
  static constexpr unsigned kNoGroup = ~0u;

  void add(Operation *op, ArrayRef<Origin> origins, unsigned group,
           bool isWrite);

  /// An op that may touch `origins`, outside `group` if that is one; or null.
  Operation *find(ArrayRef<Origin> origins, unsigned group,
                  bool onlyWrites) const;

  /// Whether it matters which origins are private.
  bool hasUnknownOrigin() const { return uses.byKind[Origin::Unknown].first; }

private:
  /// Two ops of different groups are enough to have one outside any group.
  struct Sample {
    void add(Operation *op, unsigned group);
    Operation *findOutside(unsigned group) const;

    Operation *first = nullptr, *other = nullptr;
    unsigned firstGroup = kNoGroup;
  };
  struct Table {
    llvm::SmallDenseMap<const void *, Sample> byKey;
    std::array<Sample, Origin::Anything + 1> byKind;
    Sample notPrivate, all;
  };

  Table uses, writes;
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_ALIASING_H
