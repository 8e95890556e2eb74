//===- DetensorizeOps.td - detensorize ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_DETENSORIZEOPS_TD
#define SCALPEL_TRANSFORMOPS_DETENSORIZEOPS_TD

include "scalpel/TransformOps/ScalpelBase.td"

def Scalpel_DetensorizeOp
    : Scalpel_RewriteOp<"detensorize", "onlyReadsHandle",
                        (ins DefaultValuedOptionalAttr<I64Attr, "1">:$max_elements,
                             UnitAttr:$aggressive, UnitAttr:$must_apply)> {
  let summary = "Turns small tensors into scalars";
  let results = (outs TransformHandleTypeInterface:$containers);
}

#endif // SCALPEL_TRANSFORMOPS_DETENSORIZEOPS_TD
