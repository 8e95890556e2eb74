//===- Silencer.h - Keeps the diagnostics of trial ops from the user ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_SILENCER_H
#define SCALPEL_LIB_REWRITES_MORPH_SILENCER_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/Threading.h"

namespace mlir::scalpel {

/// Swallows what this thread reports while it is in scope. Region builders and
/// verifiers have no other way to say no.
class Silencer {
public:
  explicit Silencer(MLIRContext *context)
      : handler(context, [this, thread = llvm::get_threadid()](Diagnostic &d) {
          if (llvm::get_threadid() != thread)
            return failure();
          lastMessage = d.str();
          return success();
        }) {}

  /// Without the name of the op.
  std::string getLastMessage() const {
    auto [prefix, rest] = StringRef(lastMessage).split("' op ");
    return (rest.empty() ? prefix : rest).str();
  }

private:
  std::string lastMessage;
  ScopedDiagnosticHandler handler;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_SILENCER_H
