// Turns the loop's counter, condition and state into scalars, so that no trip allocates.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.scalpel.find %root {op = "scf.while", count = 1} : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %loop {must_apply} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
