//===- ScalpelOps.h - All of Scalpel's transform ops ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_SCALPELOPS_H
#define SCALPEL_TRANSFORMOPS_SCALPELOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/OpImplementation.h"
#include "scalpel/TransformOps/Driver.h"

namespace mlir::scalpel {

struct CheckOptions;

/// Fails if `op` has an attribute that is neither its own nor a dialect's.
LogicalResult verifyKnownAttributes(Operation *op);

template <typename ConcreteOp>
class KnownAttributes : public OpTrait::TraitBase<ConcreteOp, KnownAttributes> {
public:
  static LogicalResult verifyTrait(Operation *op) {
    return verifyKnownAttributes(op);
  }
};

} // namespace mlir::scalpel

#include "scalpel/TransformOps/ScalpelInterfaces.h.inc"

#define GET_OP_CLASSES
#include "scalpel/TransformOps/ScalpelOps.h.inc"

#endif // SCALPEL_TRANSFORMOPS_SCALPELOPS_H
