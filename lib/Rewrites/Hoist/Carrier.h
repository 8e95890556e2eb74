//===- Carrier.h - Threads new values through a loop ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_HOIST_CARRIER_H
#define SCALPEL_LIB_REWRITES_HOIST_CARRIER_H

#include "Invariants.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::scalpel::hoist {

/// Gathers the changes to what a loop and its `scf.if`s carry, so that each of
/// them is rebuilt once. The IR is not valid until `rebuild`.
class Carrier {
public:
  Carrier(RewriterBase &rewriter, Loop loop, const Invariants &invariants);

  /// A new carried value. Finish one before starting the next.
  class Variable {
  public:
    Variable(Carrier &carrier, Value init);

    /// Calls go in program order. `scope` is one of the loop's own blocks.
    Value get(Block *scope);
    void set(Block *scope, Value value);

    /// Returns the number of the loop's result that holds the last value.
    unsigned finish();

  private:
    /// An `scf.if` that has been entered.
    struct Fork {
      Block *branch;
      /// The value at the end of the then and of the else block.
      std::array<Value, 2> ends;
    };

    void moveTo(Block *scope);
    void join();

    Carrier &carrier;
    Block *top;
    SmallVector<Fork, 2> forks;
    Value current;
  };

  /// Has `rebuild` drop this carried value if the loop no longer changes it.
  void dropIfUnchanged(unsigned iterArg, unsigned result);

  /// Has `rebuild` drop the needless results of the `scf.if`s around `block`.
  void revisit(Block *block);

  /// Returns the new loop, and leaves the insertion point behind it. The old
  /// loop stays, without its body, until the caller replaces it.
  Operation *rebuild();

  /// The value after the loop, by its number before `rebuild`.
  Value getResult(unsigned result) const { return results[result]; }

  /// The `scf.if`s that were revisited, innermost first, as they are now.
  ArrayRef<scf::IfOp> getBranches() const { return branches; }

  /// The stand-ins that `rebuild` has stopped using.
  ArrayRef<Operation *> getUnused() const { return unused; }

private:
  Value addResult(scf::IfOp branch, Value ifTrue, Value ifFalse);
  scf::IfOp rebuild(scf::IfOp branch, ValueRange added);

  RewriterBase &rewriter;
  Loop loop;
  const Invariants &invariants;
  SmallVector<Value> inits, results;
  SmallVector<std::pair<unsigned, unsigned>> droppable;
  /// Its arguments stand for results that the `scf.if`s do not have yet.
  Block pending;
  llvm::MapVector<Operation *, SmallVector<Value, 2>> addedResults;
  SmallVector<scf::IfOp> branches;
  SmallVector<Operation *> unused;
};

} // namespace mlir::scalpel::hoist

#endif // SCALPEL_LIB_REWRITES_HOIST_CARRIER_H
