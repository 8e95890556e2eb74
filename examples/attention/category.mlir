// Turns the products of an attention block into linalg.contract and its
// arithmetic into linalg.elementwise, so that one schedule serves each kind.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.categorize %ops {best_effort} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
