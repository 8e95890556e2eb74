// RUN: scalpel-opt %s --transform-interpreter --split-input-file --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: @keeps_body_and_flags(
//       CHECK: linalg.reduce
//  CHECK-SAME: dimensions = [1]
//       CHECK: arith.maxnumf {{.*}} fastmath<ninf>
func.func @keeps_body_and_flags(%A: tensor<3x5xf32>, %C: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {target, iterator_types = ["reduction", "parallel"],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> (i)>]}
      ins(%A : tensor<3x5xf32>) outs(%C : tensor<3xf32>) {
  ^bb0(%a: f32, %c: f32):
    %t = arith.maxnumf %a, %c fastmath<ninf> : f32
    linalg.yield %t : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// There is an input for each init, and the loop has a new number.
// CHECK-LABEL: @argmax(
//       CHECK: linalg.reduce ins(%arg0, %arg0 :
//       CHECK: linalg.index 1
func.func @argmax(%A: tensor<3x5xf32>, %BEST: tensor<3xf32>, %AT: tensor<3xindex>) -> (tensor<3xf32>, tensor<3xindex>) {
  %r, %s = linalg.generic {target, iterator_types = ["reduction", "parallel"],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> (i)>, affine_map<(j, i) -> (i)>]}
      ins(%A : tensor<3x5xf32>) outs(%BEST, %AT : tensor<3xf32>, tensor<3xindex>) {
  ^bb0(%a: f32, %best: f32, %at: index):
    %j = linalg.index 0 : index
    %wins = arith.cmpf ogt, %a, %best : f32
    %t = arith.select %wins, %a, %best : f32
    %u = arith.select %wins, %j, %at : index
    linalg.yield %t, %u : f32, index
  } -> (tensor<3xf32>, tensor<3xindex>)
  return %r, %s : tensor<3xf32>, tensor<3xindex>
}

// CHECK-LABEL: @scalar_and_unused_inputs(
//       CHECK: linalg.reduce ins(%arg2 :
//   CHECK-NOT: arith.addi
//       CHECK: arith.mulf %{{.+}}, %arg0
func.func @scalar_and_unused_inputs(%K: f32, %U: tensor<5xi32>, %A: tensor<3x5xf32>, %C: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>]}
      ins(%K, %U, %A : f32, tensor<5xi32>, tensor<3x5xf32>) outs(%C : tensor<3xf32>) {
  ^bb0(%k: f32, %u: i32, %a: f32, %c: f32):
    %dead = arith.addi %u, %u : i32
    %p = arith.mulf %a, %k : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @sum_in_another_order(
//       CHECK: linalg.reduce { arith.addi
//  CHECK-SAME: dimensions = [0, 1]
func.func @sum_in_another_order(%A: tensor<3x5xi32>, %C: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {target, iterator_types = ["reduction", "reduction"],
      indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> ()>]}
      ins(%A : tensor<3x5xi32>) outs(%C : tensor<i32>) {
  ^bb0(%a: i32, %c: i32):
    %t = arith.addi %c, %a : i32
    linalg.yield %t : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @hash_in_order(
//       CHECK: linalg.reduce
func.func @hash_in_order(%A: tensor<3x5xi32>, %C: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {target, iterator_types = ["reduction", "reduction"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>]}
      ins(%A : tensor<3x5xi32>) outs(%C : tensor<i32>) {
  ^bb0(%a: i32, %c: i32):
    %p = arith.addi %c, %c : i32
    %t = arith.xori %p, %a : i32
    linalg.yield %t : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
