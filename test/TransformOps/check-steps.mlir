// RUN: scalpel-opt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// The first guilty step is named, inside `sequence` and `include`, though a later one is guilty too.
// expected-note @below {{with the inputs}}
func.func @guilty(%a: tensor<4xi32>) -> tensor<4xi32> {
  %c = arith.constant dense<2> : tensor<4xi32>
  %r = linalg.add ins(%a, %c : tensor<4xi32>, tensor<4xi32>) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @spoil(%root: !any {transform.readonly}) {
    %c = transform.scalpel.find %root {op = "arith.constant"} : (!any) -> !any
    // expected-error @below {{the results of @guilty differ after transform.structured.replace: result 0 at [0] was}}
    transform.structured.replace %c { arith.constant dense<3> : tensor<4xi32> } : (!any) -> !any
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !any) {
    transform.scalpel.check_equivalence %root : !any {
      %add = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
      %generic = transform.scalpel.generalize %add : (!any) -> !any
      transform.sequence %root : !any failures(propagate) {
      ^bb0(%same: !any):
        // expected-note @below {{included from here}}
        transform.include @spoil failures(propagate) (%same) : (!any) -> ()
      }
      %c = transform.scalpel.find %root {op = "arith.constant"} : (!any) -> !any
      transform.structured.replace %c { arith.constant dense<4> : tensor<4xi32> } : (!any) -> !any
    }
    transform.yield
  }
}

// -----

// The body uses outer handles, consumes that of the function, and yields one.
// CHECK: func.func @followed
// CHECK-SAME: {yielded}
// CHECK-NEXT: linalg.generic
// expected-remark @below {{@followed gives the same results on 500 runs (2000 elements compared)}}
func.func @followed(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.add ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %function = transform.scalpel.find %root {op = "func.func"} : (!any) -> !any
    %add = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
    %new = transform.scalpel.check_equivalence %function : !any -> !any {
      %generic = transform.scalpel.generalize %add : (!any) -> !any
      %clean = transform.apply_registered_pass "cse" to %function : (!any) -> !any
      transform.yield %clean : !any
    }
    transform.annotate %new "yielded" : !any
    transform.yield
  }
}

// -----

func.func @invalid() -> i32 {
  %c = arith.constant 1 : i32
  // expected-error @below {{doesn't match function result type}}
  return %c : i32
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.scalpel.check_equivalence %root : !any {
      %c = transform.scalpel.find %root {op = "arith.constant"} : (!any) -> !any
      // expected-error @below {{transform.structured.replace leaves invalid IR}}
      transform.structured.replace %c { arith.constant 1 : i64 } : (!any) -> !any
    }
    transform.yield
  }
}

// -----

// A difference cannot be silenced.
func.func @definite() -> i32 {
  %c = arith.constant 1 : i32
  return %c : i32
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !any) {
    transform.sequence %top : !any failures(suppress) {
    ^bb0(%root: !any):
      transform.scalpel.check_equivalence %root : !any {
        %c = transform.scalpel.find %root {op = "arith.constant"} : (!any) -> !any
        // expected-error @below {{result 0 was 1 and is 2}}
        transform.structured.replace %c { arith.constant 2 : i32 } : (!any) -> !any
      }
    }
    transform.yield
  }
}
