// Stock specialize drops the transposition and reports success. The check fails.
// expect: failure
!any = !transform.any_op
transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
  %generic = transform.scalpel.find %root {op = "linalg.generic"} : (!any) -> !any
  transform.scalpel.check_equivalence %root : !any {
    %named = transform.structured.specialize %generic : (!any) -> !any
  }
  transform.yield
}
