//===- FindOps.td - find --------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_FINDOPS_TD
#define SCALPEL_TRANSFORMOPS_FINDOPS_TD

include "scalpel/TransformOps/ScalpelBase.td"

def Scalpel_FindOp : Scalpel_Op<"find", [
    DeclareOpInterfaceMethods<TransformOpInterface>]> {
  let summary = "Selects payload ops by name and by location";
  let description = [{
    Selects the ops in `root`, itself included, that meet every attribute given.

    | attribute | selects |
    | --- | --- |
    | `op` | ops of this name |
    | `at` | ops located at `FILE:LINE:COLUMN`, `FILE:LINE` or `LINE`; `FILE` is the end of the path, in whole components, or empty for any file. A list selects the ops at each of its places |
    | `named` | ops with a named location that matches this glob (`*`, `?`, `[a-z]`, and `\` to escape) |
    | `count` | nothing, but the op fails unless it finds this many |

    Locations are searched through fused, named and call-site locations. With
    `at` or `named`, ops nested in a match are left out. The result is in program
    order, outer ops first, and holds each op once.

    #### Return modes

    Only reads `root`. If there is no match, none for one of the places in `at`,
    or another number than `count`, it produces a silenceable failure that shows
    the nearest candidates, and an empty handle. `count = 0` asserts that there
    is no match.
  }];
  let arguments = (ins TransformHandleTypeInterface:$root,
                       OptionalAttr<StrAttr>:$op,
                       OptionalAttr<AnyAttrOf<[StrAttr, StrArrayAttr]>>:$at,
                       OptionalAttr<StrAttr>:$named,
                       OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>:$count);
  let results = (outs TransformHandleTypeInterface:$found);
  let assemblyFormat = "$root attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

#endif // SCALPEL_TRANSFORMOPS_FINDOPS_TD
