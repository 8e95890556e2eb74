!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @inner_first(%root: !any {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
    transform.scalpel.hoist_subsets %loops {must_apply} : (!any) -> !any
    transform.yield
  }

  transform.named_sequence @outer_first(%root: !any {transform.readonly}) {
    %outer = transform.structured.match attributes {nest} in %root : (!any) -> !any
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!any) -> !any
    %all = transform.merge_handles %outer, %loops : !any
    transform.scalpel.hoist_subsets %all {nested, must_apply} : (!any) -> !any
    transform.yield
  }
}
