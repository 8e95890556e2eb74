// The three kinds of target, and the handles around them.

// RUN: split-file %s %t
// RUN: scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=op -o %t/out.mlir
// RUN: FileCheck %s --check-prefix=OP < %t/out.mlir
// RUN: %same-results %t/payload.mlir %t/out.mlir
// RUN: scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=inner --remarks-filter=scalpel 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INNER
// RUN: scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=outer -o %t/out.mlir
// RUN: FileCheck %s --check-prefix=OUTER < %t/out.mlir
// RUN: %same-results %t/payload.mlir %t/out.mlir
// RUN: scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=nested -o %t/out.mlir --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope
// RUN: FileCheck %s --check-prefix=NESTED --implicit-check-not=linalg. < %t/out.mlir
// RUN: %same-results %t/payload.mlir %t/out.mlir

// A linalg op is converted whatever the cost. What it can, it reads outside the loops.
// OP:      linalg.sub
// OP:      tensor.extract %arg1[]
// OP-NEXT: scf.for
// OP-NEXT:   scf.for {{.*}} -> (tensor<f32>)
// OP-NEXT:     tensor.extract
// OP-NEXT:     arith.mulf
// OP-NEXT:     tensor.from_elements

// The loops around a target count for the cost model.
// INNER: remark: [Missed] {{.*}}scalars would raise the crossings inside a loop from 0 to 2
// INNER: linalg.mul {{.*}} -> tensor<f32>
// INNER-NOT: memoized

// OUTER:      linalg.sub
// OUTER:      scf.for {{.*}} -> (f32)
// OUTER-NEXT:   scf.for {{.*}} -> (f32)
// OUTER-NEXT:     arith.mulf
// OUTER:      tensor.from_elements
// OUTER-NEXT: linalg.div

// NESTED:      func.func @f({{.*}} attributes {result}
// NESTED:      arith.subf {{.*}} loc("before")
// NESTED:      scf.for {{.*}} -> (f32)
// NESTED-NEXT:   scf.for {{.*}} -> (f32)
// NESTED-NEXT:     arith.mulf {{.*}} {followed}
// NESTED:        } {followed, inner, result}
// NESTED:      } {followed, outer, result}
// NESTED:      tensor.from_elements %{{.*}} {value}

//--- payload.mlir
// args: _; _; 2
// args: _; _; 0
func.func @f(%a: tensor<f32>, %b: tensor<f32>, %n: index) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %before = linalg.sub ins(%a, %b : tensor<f32>, tensor<f32>) outs(%a : tensor<f32>) -> tensor<f32> loc("before")
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %before) -> tensor<f32> {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%u = %t) -> tensor<f32> {
      %p = linalg.mul ins(%u, %b : tensor<f32>, tensor<f32>) outs(%u : tensor<f32>) -> tensor<f32>
      scf.yield %p : tensor<f32>
    } {inner}
    scf.yield %s : tensor<f32>
  } {outer}
  %after = linalg.div ins(%r, %a : tensor<f32>, tensor<f32>) outs(%a : tensor<f32>) -> tensor<f32>
  return %after : tensor<f32>
}

//--- script.mlir
!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @op(%root: !any {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.mul"]} in %root : (!any) -> !any
    %none = transform.scalpel.detensorize %op : (!any) -> !any
    %size = transform.num_associations %none : (!any) -> !transform.param<i64>
    %zero = transform.param.constant 0 : i64 -> !transform.param<i64>
    transform.match.param.cmpi eq %size, %zero : !transform.param<i64>
    transform.yield
  }
  transform.named_sequence @inner(%root: !any {transform.readonly}) {
    %loop = transform.structured.match attributes{inner} in %root : (!any) -> !any
    transform.scalpel.detensorize %loop : (!any) -> !any
    transform.yield
  }
  transform.named_sequence @outer(%root: !any {transform.readonly}) {
    %loop = transform.structured.match attributes{outer} in %root : (!any) -> !any
    transform.scalpel.detensorize %loop : (!any) -> !any
    transform.yield
  }
  transform.named_sequence @nested(%root: !any {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
    %ops = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    %watched = transform.structured.match ops{["scf.for", "arith.mulf"]} in %root : (!any) -> !any
    %kept = transform.get_result %ops[0] : (!any) -> !transform.any_value
    %all = transform.merge_handles %loops, %f, %ops, %loops : !any
    %containers = transform.scalpel.detensorize %all : (!any) -> !any
    transform.annotate %containers "result" : !any
    transform.annotate %watched "followed" : !any
    %producers = transform.get_defining_op %kept : (!transform.any_value) -> !any
    transform.annotate %producers "value" : !any
    transform.yield
  }
}
