// The same tiles as the baseline's, with the tile of C held in a vector across the reduction.
!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %matmul = transform.scalpel.find %root {op = "linalg.matmul", count = 1} : (!any) -> !any
    %tile, %i, %j, %k = transform.structured.tile_using_for %matmul tile_sizes [8, 32, 1]
      : (!any) -> (!any, !any, !any, !any)
    transform.structured.vectorize %tile {create_named_contraction} : !any
    transform.scalpel.hoist_subsets %k {must_apply} : (!any) -> !any
    transform.yield
  }
}
