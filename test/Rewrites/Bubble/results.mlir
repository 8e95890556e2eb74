// RUN: scalpel-opt %s --transform-interpreter --split-input-file --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// One target feeds the other. The lower one also passes the upper one's new
// reshape, which is then unused and leaves the results.
// CHECK-LABEL: func @feed(
// CHECK-NEXT: %[[UPPER:.*]] = tensor.extract_slice %arg0[1, 0, 0] [2, 6, 2]
// CHECK-NEXT: tensor.extract_slice %[[UPPER]][0, 2, 0] [1, 2, 2]
func.func @feed(%a: tensor<4x6x2xf32>) -> tensor<4xf32> {
  %c = tensor.collapse_shape %a [[0, 1], [2]] : tensor<4x6x2xf32> into tensor<24x2xf32>
  // expected-remark @below {{first}}
  %s = tensor.extract_slice %c[6, 0] [12, 2] [1, 1] {target} : tensor<24x2xf32> to tensor<12x2xf32>
  // expected-remark @below {{reshape}}
  %d = tensor.collapse_shape %s [[0, 1]] : tensor<12x2xf32> into tensor<24xf32>
  // expected-remark @below {{second}}
  %t = tensor.extract_slice %d[4] [4] [1] {target} : tensor<24xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    %upper, %lower = transform.split_handle %slices : (!any) -> (!any, !any)
    %both = transform.merge_handles %upper, %lower : !any
    %moved, %reshapes = transform.scalpel.bubble_up_extract_slice %both : (!any) -> (!any, !any)
    %first, %second = transform.split_handle %moved : (!any) -> (!any, !any)
    transform.debug.emit_remark_at %first, "first" : !any
    transform.debug.emit_remark_at %second, "second" : !any
    transform.debug.emit_remark_at %reshapes, "reshape" : !any
    transform.yield
  }
}

// -----

// The other way round, the upper slice is in the way when the lower one moves.
// CHECK-LABEL: func @feed(
// CHECK-NEXT: tensor.extract_slice %arg0[1, 0, 0] [2, 6, 2]
// CHECK-NEXT: %[[ROWS:.*]] = tensor.collapse_shape
// CHECK-NEXT: tensor.extract_slice %[[ROWS]][2, 0] [2, 2]
func.func @feed(%a: tensor<4x6x2xf32>) -> tensor<4xf32> {
  // expected-remark @below {{reshape}}
  %c = tensor.collapse_shape %a [[0, 1], [2]] : tensor<4x6x2xf32> into tensor<24x2xf32>
  // expected-remark @below {{second}}
  %s = tensor.extract_slice %c[6, 0] [12, 2] [1, 1] {target} : tensor<24x2xf32> to tensor<12x2xf32>
  // expected-remark @below {{reshape}}
  %d = tensor.collapse_shape %s [[0, 1]] : tensor<12x2xf32> into tensor<24xf32>
  // expected-remark @below {{first}}
  %t = tensor.extract_slice %d[4] [4] [1] {target} : tensor<24xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    %upper, %lower = transform.split_handle %slices : (!any) -> (!any, !any)
    %both = transform.merge_handles %lower, %upper : !any
    %moved, %reshapes = transform.scalpel.bubble_up_extract_slice %both : (!any) -> (!any, !any)
    %first, %second = transform.split_handle %moved : (!any) -> (!any, !any)
    transform.debug.emit_remark_at %first, "first" : !any
    transform.debug.emit_remark_at %second, "second" : !any
    transform.debug.emit_remark_at %reshapes, "reshape" : !any
    transform.yield
  }
}
