//===- Script.h - Loads a script and links the library in -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_SCRIPT_H
#define SCALPEL_TOOLS_SCALPEL_OPT_SCRIPT_H

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::scalpel {

/// A verified script, with the library sequences that it uses.
struct Script {
  OwningOpRef<ModuleOp> module;
  /// Has a body and takes one handle.
  transform::NamedSequenceOp entry;
};

/// Loads the script at `path`, or the library alone if `path` is empty.
FailureOr<Script> loadScript(MLIRContext *context, StringRef path,
                             StringRef entryName);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_SCRIPT_H
