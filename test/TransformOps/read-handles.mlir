// RUN: split-file --leading-lines %s %t
// DEFINE: %{run} = scalpel-opt %t/payload.mlir --script=%t/script.mlir -o %t/out.mlir
// DEFINE: %{same} = %same-results %t/payload.mlir %t/out.mlir

//--- payload.mlir
// args: _; _; 3
// args: _; _; 0
func.func @f(%a: tensor<8xf32>, %s: tensor<f32>, %n: index) -> (tensor<8xf32>, tensor<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%t = %a, %p = %s) -> (tensor<8xf32>, tensor<f32>) {
    %in:2 = scf.for %j = %c0 to %c2 step %c1 iter_args(%u = %t, %q = %p) -> (tensor<8xf32>, tensor<f32>) {
      %x = tensor.extract_slice %u[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
      %y = tensor.extract_slice %u[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
      %sum = arith.addf %x, %y {body} : tensor<4xf32>
      %v = tensor.insert_slice %sum into %u[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
      %w = tensor.insert_slice %x into %v[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
      %e = linalg.add ins(%q, %s : tensor<f32>, tensor<f32>) outs(%q : tensor<f32>) -> tensor<f32>
      %k = arith.index_cast %j : index to i32
      scf.yield %w, %e : tensor<8xf32>, tensor<f32>
    } {inner}
    scf.yield %in#0, %in#1 : tensor<8xf32>, tensor<f32>
  } {outer}
  return %r#0, %r#1 : tensor<8xf32>, tensor<f32>
}

//--- script.mlir
!any = !transform.any_op
!for = !transform.op<"scf.for">
!value = !transform.any_value

// Op and value handles follow a loop that is rebuilt, and what stands in it.
// RUN: %{run} --entry=follow | FileCheck %s --check-prefix=FOLLOW
// RUN: %{same}
// FOLLOW-LABEL: printer: targets
// FOLLOW: scf.for {{.*}}tensor<4xf32>
// FOLLOW: {outer}
// FOLLOW-LABEL: printer: typed
// FOLLOW: scf.for {{.*}}tensor<4xf32>
// FOLLOW: {inner}
// FOLLOW-LABEL: printer: body
// FOLLOW-NEXT: arith.addf {{.*}} {body}
// FOLLOW-LABEL: printer: producer of the result
// FOLLOW-NEXT: tensor.insert_slice {{.*}} into tensor<8xf32>
// FOLLOW-LABEL: printer: user of the induction variable
// FOLLOW-NEXT: arith.index_cast
transform.named_sequence @follow(%root: !any {transform.readonly}) {
  %outer = transform.structured.match attributes{outer} in %root : (!any) -> !any
  %inner = transform.structured.match attributes{inner} in %root : (!any) -> !for
  %body = transform.structured.match attributes{body} in %root : (!any) -> !any
  %cast = transform.scalpel.find %root {op = "arith.index_cast"} : (!any) -> !any
  %result = transform.get_result %outer[0] : (!any) -> !value
  %iv = transform.get_operand %cast[0] : (!any) -> !value
  %r = transform.scalpel.hoist_subsets %outer {nested, must_apply} : (!any) -> !for
  transform.print %outer {name = "targets"} : !any
  transform.print %inner {name = "typed"} : !for
  transform.print %body {name = "body"} : !any
  %producer = transform.get_defining_op %result : (!value) -> !any
  transform.print %producer {name = "producer of the result"} : !any
  %ivs = transform.num_associations %iv : (!value) -> !transform.param<i64>
  %one = transform.param.constant 1 : i64 -> !transform.param<i64>
  transform.match.param.cmpi eq %ivs, %one : !transform.param<i64>
  transform.print %cast {name = "user of the induction variable"} : !any
  transform.yield
}

// A target that repeats is rewritten and listed once. A result follows a later target's rewrite.
// RUN: %{run} --entry=repeated | FileCheck %s --check-prefix=REPEATED
// RUN: %{same}
// REPEATED: IR printer
// REPEATED-NEXT: scf.for {{.*}} -> (f32, {{.*}}) {...} {inner}
// REPEATED-NEXT: scf.for {{.*}} -> (f32, {{.*}}) {...} {outer}
// REPEATED-NOT: scf.for
transform.named_sequence @repeated(%root: !any {transform.readonly}) {
  %loops = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
  %twice = transform.merge_handles %loops, %loops : !any
  %r = transform.scalpel.hoist_subsets %twice : (!any) -> !any
  %d = transform.scalpel.detensorize %r : (!any) -> !any
  transform.print %d {skip_regions} : !any
  transform.yield
}

// A target that an earlier one erases is passed over, and its handle loses it.
// RUN: %{run} --entry=erased 2>&1 | FileCheck %s --check-prefix=ERASED
// RUN: %{same}
// ERASED: remark: left 1
transform.named_sequence @erased(%root: !any {transform.readonly}) {
  %f = transform.scalpel.find %root {op = "func.func"} : (!any) -> !any
  %add = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
  %both = transform.merge_handles %f, %add : !any
  %r = transform.scalpel.detensorize %both {must_apply} : (!any) -> !transform.op<"func.func">
  %count = transform.num_associations %both : (!any) -> !transform.param<i64>
  transform.debug.emit_param_as_remark %count, "left" : !transform.param<i64>
  transform.yield
}

// foreach hands out the ops that its handle held at the start, so the second iteration gets a loop that is gone.
// RUN: %{run} --entry=stale | FileCheck %s --check-prefix=STALE
// RUN: %{same}
// STALE-LABEL: hoisted
// STALE-NEXT: scf.for {{.*}} {outer}
// STALE-LABEL: hoisted
// STALE-NEXT: scf.for {{.*}}tensor<4xf32>{{.*}} {inner}
transform.named_sequence @stale(%root: !any {transform.readonly}) {
  %outer_first = transform.scalpel.find %root {op = "scf.for"} : (!any) -> !any
  transform.foreach %outer_first : !any {
  ^bb0(%one: !any):
    %r = transform.scalpel.hoist_subsets %one {nested} : (!any) -> !any
    transform.print %r {name = "hoisted", skip_regions} : !any
  }
  transform.yield
}

// RUN: %{run} --entry=stale_erased
// RUN: %{same}
// RUN: FileCheck %s --check-prefix=SCALAR < %t/out.mlir
// SCALAR-NOT: linalg.add
transform.named_sequence @stale_erased(%root: !any {transform.readonly}) {
  %loops = transform.scalpel.find %root {op = "scf.for"} : (!any) -> !any
  %add = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
  %all = transform.merge_handles %loops, %add : !any
  transform.foreach %all : !any {
  ^bb0(%one: !any):
    %r = transform.scalpel.detensorize %one : (!any) -> !any
  }
  transform.yield
}

// A handle from outside a foreach is read again by the next iteration.
// RUN: %{run} --entry=captured | FileCheck %s --check-prefix=CAPTURED
// CAPTURED-COUNT-3: scf.for {{.*}}tensor<4xf32>{{.*}} {inner}
transform.named_sequence @captured(%root: !any {transform.readonly}) {
  %inner = transform.structured.match attributes{inner} in %root : (!any) -> !any
  %three = transform.scalpel.find %root {op = "arith.constant", count = 3} : (!any) -> !any
  transform.foreach %three : !any {
  ^bb0(%unused: !any):
    %r = transform.scalpel.hoist_subsets %inner : (!any) -> !any
    transform.print %r {skip_regions} : !any
  }
  transform.yield
}

// The interpreter walks dead handles when it checks a consumed one.
// RUN: %{run} --entry=dead
// RUN: %{same}
// RUN: FileCheck %s --check-prefix=DEAD < %t/out.mlir
// DEAD: linalg.generic
transform.named_sequence @dead(%root: !any {transform.readonly}) {
  %everything = transform.structured.match in %root : (!any) -> !any
  %loops = transform.scalpel.find %root {op = "scf.for"} : (!any) -> !any
  %r = transform.scalpel.hoist_subsets %loops {nested} : (!any) -> !any
  %add = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
  %generic = transform.scalpel.generalize %add : (!any) -> !any
  transform.yield
}
