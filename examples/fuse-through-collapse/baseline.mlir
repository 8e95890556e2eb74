// The schedule of fuse.mlir without its fusion: bias and relu run over the whole batch first.
!any = !transform.any_op
!size = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
    %matmul = transform.scalpel.find %root {op = "linalg.matmul", count = 1} : (!any) -> !any
    %tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [32] : (!any) -> (!any, !any)

    %m = transform.param.constant 8 -> !size
    %n = transform.param.constant 16 -> !size
    %k = transform.param.constant 1 -> !size
    transform.include @register_tile failures(propagate) (%tile, %m, %n, %k) : (!any, !size, !size, !size) -> !any
    transform.yield
  }
}
