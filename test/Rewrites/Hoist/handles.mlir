// RUN: scalpel-opt %s --transform-interpreter=entry-point=follow | FileCheck %s --check-prefixes=CHECK,FOLLOW
// RUN: scalpel-opt %s --transform-interpreter=entry-point=outer_first | FileCheck %s --check-prefixes=CHECK,EACH
// RUN: scalpel-opt %s --transform-interpreter=entry-point=inner_first -o %t
// RUN: FileCheck %s --check-prefixes=CHECK,EACH < %t
// RUN: %same-results %s %t

!any = !transform.any_op
!value = !transform.any_value
!t = tensor<16xi32>

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func @nest(
  // CHECK: scf.if
  // CHECK-NEXT: tensor.extract
  // FOLLOW-SAME: {read}
  // CHECK-NEXT: scf.for {{.*}} -> (i32)
  // CHECK-NEXT: scf.for {{.*}} -> (i32)
  // CHECK-NEXT: arith.addi
  // FOLLOW-SAME: {sum}
  // FOLLOW: } {loop}
  // FOLLOW: } {loop, result}
  // EACH-COUNT-2: } {visited}
  // CHECK-NEXT: tensor.insert
  // FOLLOW-SAME: {write}
  // FOLLOW: } {source_of_value}
  // args: _; 3; 2; 2
  // args: _; 1000000000; 2; 0
  func.func @nest(%t: !t, %o: index, %m: index, %n: index) -> !t {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> !t {
      %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> !t {
        %v = tensor.extract %b[%o] : !t
        %u = arith.addi %v, %v : i32
        %c = tensor.insert %u into %b[%o] : !t
        scf.yield %c : !t
      }
      scf.yield %s : !t
    }
    return %r : !t
  }

  transform.named_sequence @follow(%root: !any {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
    %inner, %outer = transform.split_handle %loops : (!any) -> (!any, !any)
    %read = transform.structured.match ops{["tensor.extract"]} in %root : (!any) -> !any
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!any) -> !any
    %write = transform.structured.match ops{["tensor.insert"]} in %root : (!any) -> !any
    %value = transform.get_result %outer[0] : (!any) -> !value
    %result = transform.scalpel.hoist_subsets %outer {nested} : (!any) -> !any
    %source = transform.get_defining_op %value : (!value) -> !any
    transform.annotate %loops "loop" : !any
    transform.annotate %result "result" : !any
    transform.annotate %read "read" : !any
    transform.annotate %sum "sum" : !any
    transform.annotate %write "write" : !any
    transform.annotate %source "source_of_value" : !any
    transform.yield
  }

  // The first iteration rebuilds the loop that the second one is given.
  transform.named_sequence @outer_first(%root: !any {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
    %inner, %outer = transform.split_handle %loops : (!any) -> (!any, !any)
    %both = transform.merge_handles %outer, %inner : !any
    transform.foreach %both : !any {
    ^bb0(%loop: !any):
      %done = transform.scalpel.hoist_subsets %loop {nested} : (!any) -> !any
      transform.annotate %done "visited" : !any
    }
    transform.yield
  }

  transform.named_sequence @inner_first(%root: !any {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
    transform.foreach %loops : !any {
    ^bb0(%loop: !any):
      %done = transform.scalpel.hoist_subsets %loop {must_apply} : (!any) -> !any
      transform.annotate %done "visited" : !any
    }
    transform.yield
  }
}
