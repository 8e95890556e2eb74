//===- Snapshot.cpp - Copies a function and what it refers to -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/SymbolTable.h"
#include "scalpel/Equivalence/Compare.h"

using namespace mlir;
using namespace mlir::scalpel;

SetVector<Operation *> Snapshot::collect(func::FuncOp function, Operation *root,
                                         SymbolTableCollection &symbols) {
  SetVector<Operation *> ops;
  ops.insert(function);
  Operation *table = function->getParentOp();
  if (function == root || !table->hasTrait<OpTrait::SymbolTable>())
    return ops;
  for (size_t next = 0; next < ops.size(); ++next) {
    ops[next]->walk([&](Operation *op) {
      if (!isa<SymbolUserOpInterface>(op))
        return;
      op->getAttrDictionary().walk([&](FlatSymbolRefAttr name) {
        if (Operation *symbol = symbols.lookupSymbolIn(table, name))
          ops.insert(symbol);
      });
    });
  }
  return ops;
}

Snapshot Snapshot::take(func::FuncOp function, Operation *root,
                        SymbolTableCollection &symbols) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(function.getLoc());
  for (Operation *op : collect(function, root, symbols))
    module->push_back(op->clone());
  auto copy = cast<func::FuncOp>(module->getBody()->front());
  return {std::move(module), copy};
}
