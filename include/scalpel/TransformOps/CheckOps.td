//===- CheckOps.td - check_equivalence ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_CHECKOPS_TD
#define SCALPEL_TRANSFORMOPS_CHECKOPS_TD

include "scalpel/TransformOps/ScalpelBase.td"

def Scalpel_CheckEquivalenceOp : Scalpel_Op<"check_equivalence", [
    DeclareOpInterfaceMethods<TransformOpInterface>, NoRegionArguments,
    SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary = "Tests that the steps in its body keep the functions' results";
  let description = [{
    Runs the body, and then runs the old and the new version of each of
    `functions` on the same generated inputs. A module stands for its public
    functions. It is a test, not a proof.

    The body may hold any transform ops, sees outer handles, and may yield
    handles. Functions are followed by name, so it may consume their handles.

    | attribute | default | meaning |
    | --- | --- | --- |
    | `seed` | 0 | selects the inputs |
    | `runs` | from 3 for a slow function to 500 for a quick one | how many runs to compare |
    | `inputs` | all generated | for each argument a value, a shape such as `array<i64: 4, 8>`, or `unit` to generate it |
    | `tolerance` | what rounding can explain | how far apart floats may be, relative to the largest in their result |
    | `no_alias` | unset | never passes one buffer for two arguments |
    | `timeout` | 10 | seconds for each function |
    | `memory_limit` | 2048 | MiB for each function |
    | `reproducer` | none | a file to save the first difference in, as a program |

    #### Return modes

    Only reads `functions`. Produces a definite failure that names the first
    guilty step if results differ, if only the new version traps, or if a step
    leaves invalid IR. Produces a silenceable failure if a function could not be
    run, or if there is none. A failure of the body is passed on, after the
    check of what it did up to then. Each function that passes gets a remark
    with the number of runs.
  }];
  let arguments = (ins
    TransformHandleTypeInterface:$functions,
    OptionalAttr<I64Attr>:$seed,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPositive, IntMaxValue<100000000>]>>:$runs,
    OptionalAttr<ArrayAttr>:$inputs,
    OptionalAttr<F64Attr>:$tolerance,
    UnitAttr:$no_alias,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPositive, IntMaxValue<1000000>]>>:$timeout,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPositive, IntMaxValue<100000000>]>>:$memory_limit,
    OptionalAttr<StrAttr>:$reproducer);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$yielded);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat =
      "$functions attr-dict `:` type($functions) (`->` type($yielded)^)? $bodyRegion";
  let extraClassDeclaration = "CheckOptions getOptions();";
  let hasVerifier = 1;
}

#endif // SCALPEL_TRANSFORMOPS_CHECKOPS_TD
