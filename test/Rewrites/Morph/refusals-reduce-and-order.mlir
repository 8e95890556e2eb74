// RUN: scalpel-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

func.func @hash_in_another_order(%A: tensor<3x5xi32>, %C: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{linalg.reduce, except that its loops would run in the order (d1, d0), and the result of this reduction depends on the order}}
  %r = linalg.generic {target, iterator_types = ["reduction", "reduction"],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> ()>]}
      ins(%A : tensor<3x5xi32>) outs(%C : tensor<i32>) {
  ^bb0(%a: i32, %c: i32):
    %p = arith.addi %c, %c : i32
    %t = arith.xori %p, %a : i32
    linalg.yield %t : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

func.func @sum_that_must_not_overflow(%A: tensor<3x5xi32>, %C: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{the result of this reduction depends on the order}}
  %r = linalg.generic {target, iterator_types = ["reduction", "reduction"],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> ()>]}
      ins(%A : tensor<3x5xi32>) outs(%C : tensor<i32>) {
  ^bb0(%a: i32, %c: i32):
    %t = arith.addi %c, %a overflow<nsw> : i32
    linalg.yield %t : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

func.func @store_in_another_order(%A: memref<3x5xf32>, %C: memref<3xf32>, %last: memref<f32>) {
  // expected-note @below {{its loops would run in the order (d1, d0), and the body touches memory}}
  linalg.generic {target, iterator_types = ["reduction", "parallel"],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> (i)>]}
      ins(%A : memref<3x5xf32>) outs(%C : memref<3xf32>) {
  ^bb0(%a: f32, %c: f32):
    // expected-note @below {{this memref.store is in the way}}
    memref.store %a, %last[] : memref<f32>
    %t = arith.addf %c, %a : f32
    linalg.yield %t : f32
  }
  return
}

func.func @misprinted_body(%A: tensor<4xi32>, %C: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{a body of only arith.mului_extended would not parse once printed}}
  %r = linalg.generic {target, iterator_types = ["reduction"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>]}
      ins(%A : tensor<4xi32>) outs(%C : tensor<i32>) {
  ^bb0(%a: i32, %c: i32):
    // expected-note @below {{this arith.mului_extended is in the way}}
    %low, %high = arith.mului_extended %c, %a : i32
    linalg.yield %low : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

func.func @transposed_result(%A: tensor<2x3x4xf32>, %C: tensor<3x2xf32>) -> tensor<3x2xf32> {
  // expected-note @below {{linalg.reduce, except that the output is indexed by (d1, d0), not (d0, d1)}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (j, i)>]}
      ins(%A : tensor<2x3x4xf32>) outs(%C : tensor<3x2xf32>) {
  ^bb0(%a: f32, %c: f32):
    %t = arith.addf %c, %a : f32
    linalg.yield %t : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

func.func @shifted_view(%whole: memref<3x3xf32>) {
  %from = memref.subview %whole[0, 1] [2, 2] [1, 1] : memref<3x3xf32> to memref<2x2xf32, strided<[3, 1], offset: 1>>
  %to = memref.subview %whole[1, 0] [2, 2] [1, 1] : memref<3x3xf32> to memref<2x2xf32, strided<[3, 1], offset: 3>>
  // expected-note @below {{linalg.copy, except that its loops would run in the order (d1, d0), and input 0 may overlap the output}}
  linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> (i, j)>]}
      ins(%from : memref<2x2xf32, strided<[3, 1], offset: 1>>) outs(%to : memref<2x2xf32, strided<[3, 1], offset: 3>>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot specialize 6 of 6 targets}}
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
