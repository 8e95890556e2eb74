// Each sequence breaks the ops that are marked `target` in one way.
!any = !transform.any_op

transform.named_sequence @index_to_one(%root: !any) {
  %target = transform.structured.match attributes {target} in %root : (!any) -> !any
  transform.structured.replace %target { arith.constant 1 : index } : (!any) -> !any
  transform.yield
}

transform.named_sequence @float_to_zero(%root: !any) {
  %target = transform.structured.match attributes {target} in %root : (!any) -> !any
  transform.structured.replace %target { arith.constant 0.0 : f32 } : (!any) -> !any
  transform.yield
}

transform.named_sequence @tensor_to_empty(%root: !any) {
  %target = transform.structured.match attributes {target} in %root : (!any) -> !any
  transform.structured.replace %target { tensor.empty() : tensor<2xf32> } : (!any) -> !any
  transform.yield
}
