// Hoists out of each loop marked `target`, and through the nest under each marked `nest`.
!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %loops = transform.structured.match attributes {target} in %root : (!any) -> !any
    transform.scalpel.hoist_subsets %loops : (!any) -> !any
    %nests = transform.structured.match attributes {nest} in %root : (!any) -> !any
    transform.scalpel.hoist_subsets %nests {nested} : (!any) -> !any
    transform.yield
  }
}
