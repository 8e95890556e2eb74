// RUN: split-file --leading-lines %s %t
// RUN: scalpel-opt %t/payload.mlir --script=%t/script.mlir -o %t/out.mlir
// RUN: FileCheck %s < %t/out.mlir
// RUN: %same-results %t/payload.mlir %t/out.mlir

//--- payload.mlir
// CHECK-LABEL: @divides
// CHECK-COUNT-2: scf.for
// CHECK: scf.for {{.*}}vector<2x4xf32>
// CHECK-NOT: transfer_write
// CHECK: scf.yield
// CHECK: transfer_write
// CHECK: {outermost}
func.func @divides(%a: tensor<4x6xf32>, %b: tensor<6x8xf32>, %c: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<6x8xf32>) outs(%c : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: @masked
// CHECK-COUNT-2: scf.for
// CHECK: scf.for {{.*}}vector<2x4xf32>
// CHECK-NOT: transfer_write
// CHECK: scf.yield
// CHECK: transfer_write
// args: 3x5; 5x7; 3x7
// args: 3x0; 0x7; 3x7
func.func @masked(%a: memref<?x?xf32> {llvm.noalias}, %b: memref<?x?xf32> {llvm.noalias},
                  %c: memref<?x?xf32> {llvm.noalias}) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}

//--- script.mlir
!any = !transform.any_op
!size = !transform.param<i64>
transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
  %matmuls = transform.scalpel.find %root {op = "linalg.matmul"} : (!any) -> !any
  %m = transform.param.constant 2 -> !size
  %n = transform.param.constant 4 -> !size
  %k = transform.param.constant 1 -> !size
  %loops = transform.include @register_tile failures(propagate) (%matmuls, %m, %n, %k)
    : (!any, !size, !size, !size) -> !any
  transform.annotate %loops "outermost" : !any
  transform.yield
}
