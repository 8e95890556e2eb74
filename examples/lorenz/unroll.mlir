// Keeps the integrator's state of three elements in scalars, and tests the result.
// flags: --check
!any = !transform.any_op
transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
  %loop = transform.scalpel.find %root {op = "scf.while", count = 1} : (!any) -> !any
  %scalar = transform.scalpel.detensorize %loop {max_elements = 3, must_apply} : (!any) -> !any
  transform.yield
}
