// RUN: split-file --leading-lines %s %t
// DEFINE: %{run} = scalpel-opt %t/payload.mlir --script=%t/script.mlir -o %t/out.mlir
// DEFINE: %{same} = %same-results %t/payload.mlir %t/out.mlir
// RUN: %{run} --entry=rows && %{same}
// RUN: FileCheck %s < %t/out.mlir
// RUN: %{run} --entry=both && %{same}
// RUN: FileCheck %s < %t/out.mlir
// RUN: %{run} --entry=columns && %{same}
// RUN: FileCheck %s < %t/out.mlir

//--- payload.mlir
// CHECK-LABEL: @through_collapse
// CHECK-NOT: linalg.
// CHECK: scf.for
// CHECK-DAG: linalg.exp
// CHECK-DAG: linalg.abs
// CHECK: linalg.matmul {target, tile}
// CHECK: {outermost}
func.func @through_collapse(%x: tensor<3x4x5xf32>, %w: tensor<5x6xf32>, %c: tensor<12x6xf32>) -> tensor<12x6xf32> {
  %e = linalg.exp ins(%x : tensor<3x4x5xf32>) outs(%x : tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
  %v = linalg.abs ins(%w : tensor<5x6xf32>) outs(%w : tensor<5x6xf32>) -> tensor<5x6xf32>
  %rows = tensor.collapse_shape %e [[0, 1], [2]] : tensor<3x4x5xf32> into tensor<12x5xf32>
  %r = linalg.matmul {target} ins(%rows, %v : tensor<12x5xf32>, tensor<5x6xf32>) outs(%c : tensor<12x6xf32>) -> tensor<12x6xf32>
  return %r : tensor<12x6xf32>
}

// One producer feeds both inputs, and is returned as well.
// CHECK-LABEL: @shared_producer
// CHECK: linalg.exp
// CHECK: scf.for
// CHECK: linalg.exp
// CHECK: linalg.add
func.func @shared_producer(%x: tensor<3x4x6xf32>, %c: tensor<12x6xf32>) -> (tensor<12x6xf32>, tensor<3x4x6xf32>) {
  %e = linalg.exp ins(%x : tensor<3x4x6xf32>) outs(%x : tensor<3x4x6xf32>) -> tensor<3x4x6xf32>
  %rows = tensor.collapse_shape %e [[0, 1], [2]] : tensor<3x4x6xf32> into tensor<12x6xf32>
  %r = linalg.add {target} ins(%rows, %rows : tensor<12x6xf32>, tensor<12x6xf32>) outs(%c : tensor<12x6xf32>) -> tensor<12x6xf32>
  return %r, %e : tensor<12x6xf32>, tensor<3x4x6xf32>
}

// CHECK-LABEL: @dynamic_rows
// CHECK-NOT: linalg.
// CHECK: scf.for
// CHECK: linalg.exp
// CHECK: linalg.add
// args: 3x4x6; 12x6
func.func @dynamic_rows(%x: tensor<?x4x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %e = linalg.exp ins(%x : tensor<?x4x6xf32>) outs(%x : tensor<?x4x6xf32>) -> tensor<?x4x6xf32>
  %rows = tensor.collapse_shape %e [[0, 1], [2]] : tensor<?x4x6xf32> into tensor<?x6xf32>
  %r = linalg.add {target} ins(%rows, %c : tensor<?x6xf32>, tensor<?x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}

// CHECK-LABEL: @no_producer
// CHECK: scf.for
// CHECK: linalg.add
func.func @no_producer(%x: tensor<12x6xf32>) -> tensor<12x6xf32> {
  %r = linalg.add {target} ins(%x, %x : tensor<12x6xf32>, tensor<12x6xf32>) outs(%x : tensor<12x6xf32>) -> tensor<12x6xf32>
  return %r : tensor<12x6xf32>
}

//--- script.mlir
!any = !transform.any_op
!size = !transform.param<i64>
transform.named_sequence @fuse(%root: !any {transform.readonly},
                               %rows: !size {transform.readonly}, %columns: !size {transform.readonly}) {
  %targets = transform.structured.match attributes{target} in %root : (!any) -> !any
  %tiles, %loops = transform.include @tile_and_fuse_through_reshapes failures(propagate) (%targets, %rows, %columns)
    : (!any, !size, !size) -> (!any, !any)
  transform.annotate %tiles "tile" : !any
  transform.annotate %loops "outermost" : !any
  transform.yield
}

transform.named_sequence @rows(%root: !any {transform.readonly}) {
  %rows = transform.param.constant 2 -> !size
  %columns = transform.param.constant 0 -> !size
  transform.include @fuse failures(propagate) (%root, %rows, %columns) : (!any, !size, !size) -> ()
  transform.yield
}

transform.named_sequence @both(%root: !any {transform.readonly}) {
  %rows = transform.param.constant 8 -> !size
  %columns = transform.param.constant 3 -> !size
  transform.include @fuse failures(propagate) (%root, %rows, %columns) : (!any, !size, !size) -> ()
  transform.yield
}

transform.named_sequence @columns(%root: !any {transform.readonly}) {
  %rows = transform.param.constant 0 -> !size
  %columns = transform.param.constant 2 -> !size
  transform.include @fuse failures(propagate) (%root, %rows, %columns) : (!any, !size, !size) -> ()
  transform.yield
}
