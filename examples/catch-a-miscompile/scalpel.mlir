// Scalpel keeps the transposition, and the check passes.
!any = !transform.any_op
transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
  %generic = transform.scalpel.find %root {op = "linalg.generic"} : (!any) -> !any
  transform.scalpel.check_equivalence %root : !any {
    %named = transform.scalpel.specialize %generic : (!any) -> !any
  }
  transform.yield
}
