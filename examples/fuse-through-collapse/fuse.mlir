// Computes bias and relu in the matmul's loop, 32 pixels at a time, so that the activations stay in the cache.
!any = !transform.any_op
!size = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %matmul = transform.scalpel.find %root {op = "linalg.matmul", count = 1} : (!any) -> !any
    %tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [32] : (!any) -> (!any, !any)

    // An image row has 128 pixels, so each tile is a box of the producer's result.
    %slice = transform.get_producer_of_operand %tile[0] : (!any) -> !any
    %box, %collapse = transform.scalpel.bubble_up_extract_slice %slice : (!any) -> (!any, !any)
    %producer = transform.get_producer_of_operand %box[0] : (!any) -> !any
    transform.structured.fuse_into_containing_op %producer into %loop : (!any, !any) -> (!any, !any)

    // The fused op still writes to a slice of the whole batch's empty tensor.
    %function = transform.scalpel.find %root {op = "func.func"} : (!any) -> !any
    transform.apply_patterns to %function { transform.apply_patterns.tensor.fold_tensor_empty } : !any

    %m = transform.param.constant 8 -> !size
    %n = transform.param.constant 16 -> !size
    %k = transform.param.constant 1 -> !size
    transform.include @register_tile failures(propagate) (%tile, %m, %n, %k) : (!any, !size, !size, !size) -> !any
    transform.yield
  }
}
