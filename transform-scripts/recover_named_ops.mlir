!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Turns every linalg op into its named op, or else its category op, where it has one.
  transform.named_sequence @recover_named_ops(%root: !any {transform.readonly}) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    %named = transform.scalpel.specialize %ops {best_effort} : (!any) -> !any
    transform.yield
  }
}
