//===- BubbleOps.td - bubble_up_extract_slice -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_BUBBLEOPS_TD
#define SCALPEL_TRANSFORMOPS_BUBBLEOPS_TD

include "scalpel/TransformOps/ScalpelBase.td"

def Scalpel_BubbleUpExtractSliceOp
    : Scalpel_RewriteOp<"bubble_up_extract_slice", "consumesHandle", (ins)> {
  let summary = "Moves slices above the reshapes that they read";
  let results = (outs TransformHandleTypeInterface:$slices,
                      TransformHandleTypeInterface:$reshapes);
}

#endif // SCALPEL_TRANSFORMOPS_BUBBLEOPS_TD
