// What is printed parses back to the very ops that specialize made.

// RUN: scalpel-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: scalpel-opt %t --mlir-print-op-generic -o %t.parsed
// RUN: scalpel-opt %s --transform-interpreter --mlir-print-op-generic | diff - %t.parsed

#all = affine_map<(i) -> (i)>
#unary = {target, indexing_maps = [#all, #all], iterator_types = ["parallel"]}

// CHECK: %[[CYCLE:.*]] = linalg.exp {target} ins(%[[CYCLE]] :
%cycle = linalg.generic #unary ins(%cycle : tensor<4xf32>) outs(%cycle : tensor<4xf32>) {
^bb0(%x: f32, %y: f32):
  %e = math.exp %x : f32
  linalg.yield %e : f32
} -> tensor<4xf32>

// CHECK-LABEL: @flag_that_is_not_set(
//  CHECK-NEXT: linalg.copy
func.func @flag_that_is_not_set(%a: tensor<4xf16>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic #unary ins(%a : tensor<4xf16>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f16, %y: f32):
    %e = arith.extf %x fastmath<none> : f16 to f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func private @log(f32, f32)

// CHECK-LABEL: @lone_op_that_is_not_yielded(
//  CHECK-NEXT: linalg.reduce
//       CHECK: call @log
func.func @lone_op_that_is_not_yielded(%a: tensor<4xf32>, %b: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {target, indexing_maps = [#all, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<4xf32>) outs(%b : tensor<f32>) {
  ^bb0(%x: f32, %y: f32):
    func.call @log(%y, %x) : (f32, f32) -> ()
    linalg.yield %x : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
