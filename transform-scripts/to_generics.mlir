module attributes {transform.with_named_sequence} {
  // Turns every structured linalg op into linalg.generic.
  transform.named_sequence @to_generics(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    %generics = transform.scalpel.generalize %ops {best_effort}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
