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
  let description = [{
    Replaces each `tensor.extract_slice` of a `tensor.collapse_shape` or
    `tensor.expand_shape` by one slice of the reshape's source and a reshape,
    if its elements are proven to be one strided box of that source. Offsets,
    sizes and dims may be dynamic, as they are after tiling. In a chain of
    reshapes the slice moves above as many as it can. A reshape that is left
    without users is erased. See [Bubbling slices](bubble.md).

    #### Return modes

    Consumes the handle. For each target that moved, `slices` holds the topmost
    new slice, and `reshapes` holds the new reshape that stands in for the one
    that the target read.

    A target that is no slice of a reshape, or is not proven to be a box, is
    left as it is. Such targets make one silenceable failure, or missed remarks
    with `best_effort`.
  }];
  let results = (outs TransformHandleTypeInterface:$slices,
                      TransformHandleTypeInterface:$reshapes);
}

#endif // SCALPEL_TRANSFORMOPS_BUBBLEOPS_TD
