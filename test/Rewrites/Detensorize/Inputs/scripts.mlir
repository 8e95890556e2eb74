!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @functions(%root: !any {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.scalpel.detensorize %targets : (!any) -> !any
    transform.yield
  }
  transform.named_sequence @each(%root: !any {transform.readonly}) {
    %targets = transform.structured.match ops{["linalg.add", "scf.for"]} in %root : (!any) -> !any
    transform.scalpel.detensorize %targets : (!any) -> !any
    transform.yield
  }
  transform.named_sequence @everything(%root: !any {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    transform.scalpel.detensorize %targets {max_elements = 1024, aggressive} : (!any) -> !any
    transform.yield
  }
}
