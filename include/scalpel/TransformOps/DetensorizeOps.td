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
  let description = [{
    Replaces each static tensor of at most `max_elements` elements by that many
    scalars: in structured linalg ops, elementwise ops, constants and `tensor`
    ops, and where branches and structured control flow carry it. Function
    signatures and calls keep their tensors. The extracts and
    `tensor.from_elements` ops that this takes, the crossings, sit outside every
    loop that they can.

    A target is a function, another op with regions, or a structured linalg op.
    In the first two a value stays a tensor if converting it would raise the
    number of crossings inside a loop, or if it lies between ops on big tensors.
    `aggressive` converts those too. A linalg op that is itself a target is
    converted whatever the cost. See [detensorize](detensorize.md).

    #### Return modes

    Only reads `targets`; handles lose the ops that are converted. `containers`
    holds the targets that are not linalg ops.

    A target declines if it is of another kind, or if `max_elements` is not from
    1 to 1,024. A linalg op declines if one of its operands is a buffer or a
    tensor that is not small, or if it has more than 65,536 iterations. Any
    other target succeeds, with a missed remark for each part that stays. With
    `must_apply` it declines if nothing is converted.

    Targets that decline are unchanged, and make one silenceable failure, or
    missed remarks with `best_effort`.
  }];
  let results = (outs TransformHandleTypeInterface:$containers);
}

#endif // SCALPEL_TRANSFORMOPS_DETENSORIZEOPS_TD
