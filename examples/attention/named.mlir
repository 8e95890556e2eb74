// Gives each generic of an attention block its name, for library dispatch. The
// 4-D products have no named op, and become linalg.contract.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.specialize %ops {best_effort} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
