//===- HoistOps.td - hoist_subsets ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_HOISTOPS_TD
#define SCALPEL_TRANSFORMOPS_HOISTOPS_TD

include "scalpel/TransformOps/ScalpelBase.td"

def Scalpel_HoistSubsetsOp
    : Scalpel_RewriteOp<"hoist_subsets", "onlyReadsHandle",
                        (ins UnitAttr:$nested, UnitAttr:$must_apply)> {
  let summary = "Takes invariant extraction/insertion pairs out of loops";
  let results = (outs TransformHandleTypeInterface:$loops);
}

#endif // SCALPEL_TRANSFORMOPS_HOISTOPS_TD
