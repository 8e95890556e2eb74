!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Turns the one-element tensors of every function into scalars, where that pays.
  transform.named_sequence @scalarize(%root: !any {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %done = transform.scalpel.detensorize %functions {best_effort} : (!any) -> !any
    transform.yield
  }
}
