//===- Program.h - A function that is ready to run ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INTERPRETER_PROGRAM_H
#define SCALPEL_LIB_EQUIVALENCE_INTERPRETER_PROGRAM_H

#include "Call.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "scalpel/Rewrites/Refusal.h"

#include <map>

namespace mlir::scalpel::equivalence {

/// A function and all that it calls, with a routine for each op.
class Program {
public:
  /// Prepares a copy of `module`. Refuses ops and types that have no routine.
  static OrRefusal<std::unique_ptr<Program>> compile(ModuleOp module,
                                                     StringRef entry);

  /// Runs the entry, inside `Runtime::run`. A scalar is an array of rank 0.
  SmallVector<Array> run(ArrayRef<Array> arguments) const;

  /// The copy, in which ops without a routine of their own are expanded.
  ModuleOp getModule() const { return *module; }
  func::FuncOp getEntry() const { return entry; }

private:
  friend class Compiler;

  OwningOpRef<ModuleOp> module;
  func::FuncOp entry;
  std::map<Operation *, Function> functions;
};

/// Rewrites the ops that MLIR defines in terms of simpler ones.
void expandOps(ModuleOp module);

/// About how much work a run takes, if loops of unknown length run once.
int64_t estimateWork(ModuleOp module);

/// The product of the static ones among `sizes`.
double multiplyStatic(ArrayRef<int64_t> sizes);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INTERPRETER_PROGRAM_H
