//===- VerifyOnce.h - Skips verifier runs on unchanged IR -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_VERIFYONCE_H
#define SCALPEL_TOOLS_SCALPEL_OPT_VERIFYONCE_H

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::scalpel {

/// mlir-opt verifies the payload again after it loads a transform library, and
/// again before it prints. Neither run can find anything new, and together they
/// are a sixth of the process. This skips them for a `manager` that verifies
/// after each pass, on input that was verified.
void skipRepeatedVerification(PassManager &manager);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_VERIFYONCE_H
