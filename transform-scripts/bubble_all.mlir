!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Moves every tensor.extract_slice above as many reshapes as it can pass.
  transform.named_sequence @bubble_all(%root: !any {transform.readonly}) {
    %slices = transform.structured.match ops{["tensor.extract_slice"]} in %root : (!any) -> !any
    %moved:2 = transform.scalpel.bubble_up_extract_slice %slices {best_effort} : (!any) -> (!any, !any)
    transform.yield
  }
}
