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
  let description = [{
    Replaces each target with the `linalg.generic` that has its maps, its loops
    and its body. That includes `linalg.map`, `reduce`, `transpose` and
    `broadcast`. See [the forms of linalg ops](linalg-forms.md).

    #### Return modes

    Consumes `targets`, and returns the generics in their order. A target that
    is generic already is returned as it is.

    A target declines if it is not a structured op, as `linalg.softmax` and
    `linalg.pack` are not, or if one of its discardable attributes has the name
    of an attribute of `linalg.generic`. It is left as it was, and the others
    are still rewritten. Declines make one silenceable failure, or remarks with
    `best_effort`.
  }];
  let results = (outs TransformHandleTypeInterface:$generics);
}

def Scalpel_SpecializeOp
    : Scalpel_RewriteOp<"specialize", "consumesHandle",
                        (ins UnitAttr:$drop_flags)> {
  let summary = "Turns linalg ops into named ops, or else category ops";
  let description = [{
    Replaces each generic, map or category op with the named op that has the
    same generic form, or else with the category op that has. The forms may
    differ in the numbering of the loops, the order of the inputs, commuted
    operands, dead ops, unused inputs, and a constant or a captured scalar in
    place of an input. See [the forms of linalg ops](linalg-forms.md).

    Only `linalg.reduce` can keep fastmath, overflow and `exact` flags.
    `drop_flags` allows the other ops to lose them.

    #### Return modes

    Consumes `targets`, and returns the new ops in their order. A named op is
    returned as it is, and so is a category op that has no named form.

    A target with no such form declines, with a note that names the nearest op
    and what differs. It is left as it was, and the others are still rewritten.
    Declines make one silenceable failure, or remarks with `best_effort`.
  }];
  let results = (outs TransformHandleTypeInterface:$specialized);
}

def Scalpel_CategorizeOp
    : Scalpel_RewriteOp<"categorize", "consumesHandle",
                        (ins UnitAttr:$drop_flags)> {
  let summary = "Turns linalg ops into `linalg.elementwise` or `linalg.contract`";
  let description = [{
    Replaces each named or generic op with the `linalg.elementwise` or
    `linalg.contract` that has the same generic form, up to the differences that
    `transform.scalpel.specialize` allows. Transposed and broadcast inputs go
    into the new op's maps. See [the forms of linalg ops](linalg-forms.md).

    Neither op can keep fastmath, overflow or `exact` flags. `drop_flags` allows
    losing them.

    #### Return modes

    Consumes `targets`, and returns the new ops in their order. A category op is
    returned as it is.

    A target with no such form declines, with a note that names the nearest op
    and what differs. It is left as it was, and the others are still rewritten.
    Declines make one silenceable failure, or remarks with `best_effort`.
  }];
  let results = (outs TransformHandleTypeInterface:$categorized);
}

#endif // SCALPEL_TRANSFORMOPS_MORPHOPS_TD
