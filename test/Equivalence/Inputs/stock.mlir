!any = !transform.any_op

transform.named_sequence @tile(%root: !any) {
  %ops = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
  transform.foreach %ops : !any {
  ^bb0(%op: !any):
    transform.sequence %op : !any failures(suppress) {
    ^bb0(%target: !any):
      %tile, %loop = transform.structured.tile_using_for %target tile_sizes [3] : (!any) -> (!any, !any)
    }
  }
  transform.yield
}

transform.named_sequence @vectorize(%root: !any) {
  %functions = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
  %r = transform.structured.vectorize_children_and_apply_patterns %functions : (!any) -> !any
  transform.yield
}

transform.named_sequence @to_branches(%root: !any) {
  %0 = transform.apply_registered_pass "one-shot-bufferize" with options = {"allow-return-allocs-from-loops" = true}
    to %root : (!any) -> !any
  %1 = transform.apply_registered_pass "convert-linalg-to-loops" to %0 : (!any) -> !any
  %2 = transform.apply_registered_pass "expand-strided-metadata" to %1 : (!any) -> !any
  %3 = transform.apply_registered_pass "convert-scf-to-cf" to %2 : (!any) -> !any
  transform.yield
}

transform.named_sequence @expand_math(%root: !any) {
  %0 = transform.apply_registered_pass "math-expand-ops" to %root : (!any) -> !any
  transform.yield
}
