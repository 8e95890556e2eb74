!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @slices(%root: !any {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %root : (!any) -> !any
    %tile, %i, %j, %k = transform.structured.tile_using_for %matmuls tile_sizes [4, 4, 1]
      : (!any) -> (!any, !any, !any, !any)
    transform.scalpel.hoist_subsets %k {must_apply} : (!any) -> !any
    transform.yield
  }

  transform.named_sequence @vectors(%root: !any {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %root : (!any) -> !any
    %tile, %i, %j, %k = transform.structured.tile_using_for %matmuls tile_sizes [4, 4, 1]
      : (!any) -> (!any, !any, !any, !any)
    transform.structured.vectorize %tile vector_sizes [4, 4, 1] : !any
    transform.scalpel.hoist_subsets %k {must_apply} : (!any) -> !any
    transform.yield
  }

  transform.named_sequence @unrolled(%root: !any {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %root : (!any) -> !any
    %tile, %i, %j, %k = transform.structured.tile_using_for %matmuls tile_sizes [4, 4, 1]
      : (!any) -> (!any, !any, !any, !any)
    %part, %rows, %columns = transform.structured.tile_using_for %tile tile_sizes [2, 2, 0]
      : (!any) -> (!any, !any, !any)
    transform.structured.vectorize %part : !any
    transform.loop.unroll %columns {factor = 2} : !any
    transform.loop.unroll %rows {factor = 2} : !any
    transform.scalpel.hoist_subsets %k {must_apply} : (!any) -> !any
    transform.yield
  }
}
