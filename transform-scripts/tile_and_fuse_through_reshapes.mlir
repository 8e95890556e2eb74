!any = !transform.any_op
!size = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Tiles the first two loops of linalg ops on tensors, and fuses the linalg ops that produce their inputs, through
  // any reshapes in between. One size may be 0, to leave that loop whole. Yields the tiles and the outermost new loops.
  transform.named_sequence @tile_and_fuse_through_reshapes(
      %targets: !any {transform.consumed},
      %rows: !size {transform.readonly}, %columns: !size {transform.readonly}) -> (!any, !any) {
    %tiles, %loops = transform.foreach %targets : !any -> !any, !any {
    ^bb0(%target: !any):
      %tile, %outer, %maybe = transform.structured.tile_using_for %target tile_sizes [%rows, %columns]
        : (!any, !size, !size) -> (!any, !any, !any)
      %inner = transform.get_parent_op %tile {op_name = "scf.for"} : (!any) -> !any

      %slices = transform.structured.match ops{["tensor.extract_slice"]} in %inner : (!any) -> !any
      %moved:2 = transform.scalpel.bubble_up_extract_slice %slices {best_effort} : (!any) -> (!any, !any)

      %all = transform.collect_matching @tile_and_fuse_through_reshapes.producer in %inner : (!any) -> !any
      %producers = transform.merge_handles deduplicate %all : !any
      %fused:2 = transform.structured.fuse_into_containing_op %producers into %inner : (!any, !any) -> (!any, !any)
      transform.yield %tile, %outer : !any, !any
    }
    // Fusion leaves the producers behind, and a `tensor.dim` that bounds a loop would keep them alive.
    %functions = transform.get_parent_op %loops {isolated_from_above, deduplicate} : (!any) -> !any
    transform.foreach %functions : !any {
    ^bb0(%function: !any):
      transform.apply_patterns to %function {
        transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
      } : !any
    }
    transform.yield %tiles, %loops : !any, !any
  }

  // Matches a slice of a structured op's result, and yields that op.
  transform.named_sequence @tile_and_fuse_through_reshapes.producer(%op: !any {transform.readonly}) -> !any {
    transform.match.operation_name %op ["tensor.extract_slice"] : !any
    %producer = transform.get_producer_of_operand %op[0] : (!any) -> !any
    transform.match.structured failures(propagate) %producer : !any {
    ^bb0(%structured: !any):
      transform.match.structured.yield
    }
    transform.yield %producer : !any
  }
}
