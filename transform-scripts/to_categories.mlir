!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Turns every linalg op that has a category form into linalg.elementwise or linalg.contract.
  transform.named_sequence @to_categories(%root: !any {transform.readonly}) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
    %categories = transform.scalpel.categorize %ops {best_effort} : (!any) -> !any
    transform.yield
  }
}
