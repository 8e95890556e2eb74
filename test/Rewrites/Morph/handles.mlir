// RUN: scalpel-opt %s --transform-interpreter --verify-diagnostics --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

#id = affine_map<(i) -> (i)>

// The inner target moves with the body of the outer one. The first target only
// feeds an unused input, so it is erased and leaves the results.
// CHECK-LABEL: @nested
//  CHECK-NEXT: linalg.reduce
//       CHECK:   linalg.exp {{.*}} loc("inner")
//       CHECK: } loc("outer")
func.func @nested(%a: tensor<4xf32>, %c: tensor<f32>) -> tensor<f32> {
  %unused = linalg.abs {target} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {target, indexing_maps = [#id, #id, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%unused, %a : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<f32>) {
  ^bb0(%u: f32, %x: f32, %sum: f32):
    %inner = linalg.generic {target, indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%c : tensor<f32>) {
    ^bb0(%out: f32):
      %e = math.exp %x : f32
      linalg.yield %e : f32
    } -> tensor<f32> loc("inner")
    %y = tensor.extract %inner[] : tensor<f32>
    %s = arith.addf %sum, %y : f32
    linalg.yield %s : f32
  } -> tensor<f32> loc("outer")
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    %count = transform.num_associations %new : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}
