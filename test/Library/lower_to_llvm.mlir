// RUN: scalpel-opt %s --entry=lower_to_llvm | mlir-runner --entry-point-result=f32 | FileCheck %s

// CHECK: 3.200000e+01
func.func @main() -> f32 {
  %a = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %b = arith.constant dense<[4.0, 5.0, 6.0]> : tensor<3xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %dot = linalg.dot ins(%a, %b : tensor<3xf32>, tensor<3xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  %r = tensor.extract %dot[] : tensor<f32>
  return %r : f32
}
