//===- MorphOps.td - generalize, specialize and categorize ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_MORPHOPS_TD
#define SCALPEL_TRANSFORMOPS_MORPHOPS_TD

include "scalpel/TransformOps/ScalpelBase.td"

def Scalpel_GeneralizeOp
    : Scalpel_RewriteOp<"generalize", "consumesHandle", (ins)> {
  let summary = "Turns structured linalg ops into `linalg.generic`";
  let results = (outs TransformHandleTypeInterface:$generics);
}

def Scalpel_SpecializeOp
    : Scalpel_RewriteOp<"specialize", "consumesHandle",
                        (ins UnitAttr:$drop_flags)> {
  let summary = "Turns linalg ops into named ops, or else category ops";
  let results = (outs TransformHandleTypeInterface:$specialized);
}

def Scalpel_CategorizeOp
    : Scalpel_RewriteOp<"categorize", "consumesHandle",
                        (ins UnitAttr:$drop_flags)> {
  let summary = "Turns linalg ops into `linalg.elementwise` or `linalg.contract`";
  let results = (outs TransformHandleTypeInterface:$categorized);
}

#endif // SCALPEL_TRANSFORMOPS_MORPHOPS_TD
