!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Takes every invariant extraction/insertion pair out of as many loops as it can leave.
  transform.named_sequence @hoist_all(%root: !any {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for", "scf.while", "affine.for"]} in %root : (!any) -> !any
    %done = transform.scalpel.hoist_subsets %loops {nested, best_effort} : (!any) -> !any
    transform.yield
  }
}
