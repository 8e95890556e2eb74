// RUN: scalpel-opt %s --transform-interpreter --verify-diagnostics
// RUN: scalpel-opt %s --transform-interpreter=entry-point=tolerant | FileCheck %s

!any = !transform.any_op
!b = memref<16xi32>

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: @three_loops(
  func.func @three_loops(%a: !b, %b: !b) {
    // CHECK: affine.for
    // CHECK-NEXT: affine.load
    affine.for %i = 0 to 16 {
      // expected-note @below {{this pair stays: another op in the loop may touch its memory}}
      %v = affine.load %a[0] : !b
      // expected-note @below {{this affine.load may reach the same buffer}}
      %w = affine.load %b[%i] : !b
      %u = arith.addi %v, %w : i32
      affine.store %u, %a[0] : !b
    }
    // CHECK: affine.for {{.*}} -> (i32)
    affine.for %i = 0 to 16 {
      %v = affine.load %a[0] : !b
      %u = arith.addi %v, %v : i32
      affine.store %u, %a[0] : !b
    }
    // expected-note @below {{no loop of this nest reads a subset that is the same in every iteration}}
    affine.for %i = 0 to 16 {
    }
    return
  }

  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %loops = transform.structured.match ops{["affine.for"]} in %root : (!any) -> !any
    // expected-error @below {{cannot hoist subsets out of 2 of 3 targets}}
    transform.scalpel.hoist_subsets %loops {nested, must_apply} : (!any) -> !any
    transform.yield
  }

  // The result holds the one loop that did not decline.
  transform.named_sequence @tolerant(%root: !any {transform.readonly}) {
    %loops = transform.structured.match ops{["affine.for"]} in %root : (!any) -> !any
    %done = transform.scalpel.hoist_subsets %loops {must_apply, best_effort} : (!any) -> !any
    %count = transform.num_associations %done : (!any) -> !transform.param<i64>
    %one = transform.param.constant 1 : i64 -> !transform.param<i64>
    transform.match.param.cmpi eq %count, %one : !transform.param<i64>
    transform.yield
  }
}
