!any = !transform.any_op
!size = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Tiles linalg ops of three loops, such as matmuls, vectorizes each tile, and keeps its accumulator in a vector
  // across the reduction. The sizes are positive; tiles that do not divide the op are masked. Yields the outermost
  // new loops.
  transform.named_sequence @register_tile(
      %targets: !any {transform.consumed},
      %m: !size {transform.readonly}, %n: !size {transform.readonly}, %k: !size {transform.readonly}) -> !any {
    %nests = transform.foreach %targets : !any -> !any {
    ^bb0(%target: !any):
      %tile, %outer, %middle, %inner = transform.structured.tile_using_for %target tile_sizes [%m, %n, %k]
        : (!any, !size, !size, !size) -> (!any, !any, !any, !any)
      transform.structured.vectorize %tile vector_sizes [%m, %n, %k] {create_named_contraction}
        : !any, !size, !size, !size
      transform.yield %outer : !any
    }
    %loops = transform.scalpel.hoist_subsets %nests {nested} : (!any) -> !any
    transform.yield %loops : !any
  }
}
