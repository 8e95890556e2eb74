//===- Extension.h - Adds the ops to the Transform dialect ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_EXTENSION_H
#define SCALPEL_TRANSFORMOPS_EXTENSION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::scalpel {

/// Makes the `transform.scalpel.*` ops known to contexts that use `registry`.
void registerTransformExtension(DialectRegistry &registry);

} // namespace mlir::scalpel

#endif // SCALPEL_TRANSFORMOPS_EXTENSION_H
