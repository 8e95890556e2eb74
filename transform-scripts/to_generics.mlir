!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Turns every structured linalg op into linalg.generic.
  transform.named_sequence @to_generics(%root: !any {transform.readonly}) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    %generics = transform.scalpel.generalize %ops {best_effort} : (!any) -> !any
    transform.yield
  }
}
