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
  let description = [{
    Each target is an `scf.for`, `affine.for` or `scf.while`. A subset of a
    tensor or buffer that the loop reads and writes at the same place in every
    iteration is read once before the loop, carried as a value, and written once
    after it. Reads of parts that the loop never writes leave as well, and so do
    the index and mask computations that all these need. No canonicalization, CSE
    or LICM has to run first.

    A subset stays unless everything else in the loop is proven to keep clear of
    it. A loop that may not run gains no store to a buffer, no access out of
    bounds and no trap; an `scf.if` sees to that where no proof does. Missed
    remarks name the op that holds each pair back. See [hoisting](hoist.md).

    - `nested`: also works through the loops inside the target, innermost first,
      so that each pair goes as far out as it can.
    - `must_apply`: a target out of which nothing moves declines.
    - `best_effort`: a target that declines gives a remark, not a failure.

    #### Return modes

    Only reads the handle, which follows the loops as they are rebuilt. Returns
    the targets that did not decline, changed or not.

    Fails silenceably if a target is no loop, or, with `must_apply`, if nothing
    moves out of it. That target is left as it was, and the others are still
    rewritten.
  }];
  let results = (outs TransformHandleTypeInterface:$loops);
}

#endif // SCALPEL_TRANSFORMOPS_HOISTOPS_TD
