//===- ScalpelOps.cpp - The generated op definitions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;

LogicalResult scalpel::verifyKnownAttributes(Operation *op) {
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    if (attribute.getName().strref().contains('.'))
      continue;
    InFlightDiagnostic error = op->emitOpError("has no attribute ")
                               << attribute.getName() << "; it takes ";
    llvm::interleaveComma(op->getName().getAttributeNames(), error,
                          [&](StringAttr name) { error << name.strref(); });
    return error;
  }
  return success();
}

#include "scalpel/TransformOps/ScalpelInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "scalpel/TransformOps/ScalpelOps.cpp.inc"
