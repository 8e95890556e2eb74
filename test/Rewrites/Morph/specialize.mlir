// RUN: scalpel-opt %s --transform-interpreter --split-input-file --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: @square_matmul_of_a_transpose(
//       CHECK: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>
//  CHECK-SAME: {stage = 1 : i64, target} ins(%arg1, %arg0
func.func @square_matmul_of_a_transpose(%B: tensor<4x4xf32>, %A: tensor<4x4xf32>, %C: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {target, stage = 1, iterator_types = ["reduction", "parallel", "parallel"],
      indexing_maps = [affine_map<(k, n, m) -> (n, k)>, affine_map<(k, n, m) -> (m, k)>, affine_map<(k, n, m) -> (m, n)>]}
      ins(%B, %A : tensor<4x4xf32>, tensor<4x4xf32>) outs(%C : tensor<4x4xf32>) {
  ^bb0(%b: f32, %a: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @transposed_result(
//       CHECK: linalg.matmul indexing_maps
//  CHECK-SAME: ins(%arg1, %arg0
func.func @transposed_result(%A: tensor<2x5xf32>, %B: tensor<5x3xf32>, %C: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>]}
      ins(%A, %B : tensor<2x5xf32>, tensor<5x3xf32>) outs(%C : tensor<3x2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: @shared_weights(
//       CHECK: linalg.batch_matmul indexing_maps
func.func @shared_weights(%A: tensor<3x2x5xf32>, %B: tensor<5x3xf32>, %C: tensor<3x2x3xf32>) -> tensor<3x2x3xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(z, m, n, k) -> (z, m, k)>, affine_map<(z, m, n, k) -> (k, n)>, affine_map<(z, m, n, k) -> (z, m, n)>]}
      ins(%A, %B : tensor<3x2x5xf32>, tensor<5x3xf32>) outs(%C : tensor<3x2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<3x2x3xf32>
  return %r : tensor<3x2x3xf32>
}

// CHECK-LABEL: @reduced_batch(
//       CHECK: linalg.batch_reduce_matmul indexing_maps
func.func @reduced_batch(%A: tensor<2x5xf32>, %B: tensor<4x3x5xf32>, %C: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {target, iterator_types = ["reduction", "parallel", "reduction", "parallel"],
      indexing_maps = [affine_map<(k, m, z, n) -> (m, k)>, affine_map<(k, m, z, n) -> (z, n, k)>, affine_map<(k, m, z, n) -> (m, n)>]}
      ins(%A, %B : tensor<2x5xf32>, tensor<4x3x5xf32>) outs(%C : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// batch_reduce_matmul sign-extends whatever its attribute says.
// CHECK-LABEL: @unsigned_batch_reduce(
//       CHECK: linalg.contract
//  CHECK-SAME: cast_unsigned
func.func @unsigned_batch_reduce(%A: tensor<4x2x5xi8>, %B: tensor<4x5x3xi8>, %C: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {target, iterator_types = ["reduction", "parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(z, m, n, k) -> (z, m, k)>, affine_map<(z, m, n, k) -> (z, k, n)>, affine_map<(z, m, n, k) -> (m, n)>]}
      ins(%A, %B : tensor<4x2x5xi8>, tensor<4x5x3xi8>) outs(%C : tensor<2x3xi32>) {
  ^bb0(%a: i8, %b: i8, %c: i32):
    %x = arith.extui %a : i8 to i32
    %y = arith.extui %b : i8 to i32
    %p = arith.muli %x, %y : i32
    %t = arith.addi %c, %p : i32
    linalg.yield %t : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @or_is_add(
//       CHECK: linalg.add
func.func @or_is_add(%A: tensor<4xi1>, %B: tensor<4xi1>, %C: tensor<4xi1>) -> tensor<4xi1> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xi1>, tensor<4xi1>) outs(%C : tensor<4xi1>) {
  ^bb0(%a: i1, %b: i1, %c: i1):
    %t = arith.ori %a, %b : i1
    linalg.yield %t : i1
  } -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// CHECK-LABEL: @unsigned_max(
//       CHECK: elementwise_kind<max_unsigned>
func.func @unsigned_max(%A: tensor<4xi32>, %B: tensor<4xi32>, %C: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xi32>, tensor<4xi32>) outs(%C : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %t = arith.maxui %a, %b : i32
    linalg.yield %t : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @integer_square(
//       CHECK: linalg.mul {target} ins(%arg0, %arg0
func.func @integer_square(%A: tensor<4xi32>, %C: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xi32>) outs(%C : tensor<4xi32>) {
  ^bb0(%a: i32, %c: i32):
    %t = arith.muli %a, %a : i32
    linalg.yield %t : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// These three differ only in a constant, and must not share one answer.
// CHECK-LABEL: @two_over_x(
//  CHECK-NEXT: %[[TWO:.+]] = arith.constant 2.0
//  CHECK-NEXT: linalg.div {target} ins(%[[TWO]], %arg0
func.func @two_over_x(%A: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %c: f32):
    %b = arith.constant 2.0 : f32
    %t = arith.divf %b, %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @one_over_x(
//  CHECK-NEXT: linalg.reciprocal
func.func @one_over_x(%A: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %c: f32):
    %b = arith.constant 1.0 : f32
    %t = arith.divf %b, %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @three_over_x(
//  CHECK-NEXT: arith.constant 3.0
//  CHECK-NEXT: linalg.div
func.func @three_over_x(%A: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %c: f32):
    %b = arith.constant 3.0 : f32
    %t = arith.divf %b, %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @erases_what_it_made_dead(
//  CHECK-NEXT: arith.constant 7.0
//  CHECK-NEXT: linalg.reciprocal {target} ins(%arg0 :
func.func @erases_what_it_made_dead(%A: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  %unrelated = arith.constant 7.0 : f32
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %empty : tensor<4xf32>, tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %u: f32, %c: f32):
    %dead = math.exp %u : f32
    %t = arith.divf %one, %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @captured_fill(
//       CHECK: linalg.fill {target} ins(%arg1 : f32)
func.func @captured_fill(%C: memref<2x3xf32>, %k: f32) {
  linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (j, i)>]}
      outs(%C : memref<2x3xf32>) {
  ^bb0(%c: f32):
    linalg.yield %k : f32
  }
  return
}

// CHECK-LABEL: @rank_0_broadcast(
//       CHECK: linalg.broadcast
//  CHECK-SAME: dimensions = [0]
func.func @rank_0_broadcast(%A: tensor<f32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<f32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @rank_0_copy(
//       CHECK: linalg.copy
func.func @rank_0_copy(%A: tensor<f32>, %C: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {target, iterator_types = [],
      indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>]}
      ins(%A : tensor<f32>) outs(%C : tensor<f32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @unit_dim_at_0(
//       CHECK: linalg.sub
func.func @unit_dim_at_0(%A: tensor<1x4xf32>, %B: tensor<1x4xf32>, %C: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (0, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%A, %B : tensor<1x4xf32>, tensor<1x4xf32>) outs(%C : tensor<1x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %t = arith.subf %a, %b : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// CHECK-LABEL: @stretched_unit_dim(
//       CHECK: elementwise_kind<sub> indexing_maps = [affine_map<(d0, d1) -> (0, d1)>
func.func @stretched_unit_dim(%A: tensor<1x4xf32>, %B: tensor<3x4xf32>, %C: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (0, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%A, %B : tensor<1x4xf32>, tensor<3x4xf32>) outs(%C : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %t = arith.subf %a, %b : f32
    linalg.yield %t : f32
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// CHECK-LABEL: @window_among_unused_inputs(
//       CHECK: linalg.pooling_nwc_sum
//  CHECK-SAME: strides = dense<2>
//  CHECK-SAME: ins(%arg2, %arg1 :
func.func @window_among_unused_inputs(%U: tensor<3xf32>, %V: tensor<2xi8>, %A: tensor<1x6x2xf32>, %C: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(n, p, ch, w) -> (p)>, affine_map<(n, p, ch, w) -> (w)>, affine_map<(n, p, ch, w) -> (n, w + p * 2, ch)>, affine_map<(n, p, ch, w) -> (n, p, ch)>]}
      ins(%U, %V, %A : tensor<3xf32>, tensor<2xi8>, tensor<1x6x2xf32>) outs(%C : tensor<1x3x2xf32>) {
  ^bb0(%u: f32, %v: i8, %a: f32, %c: f32):
    %t = arith.addf %a, %c : f32
    linalg.yield %t : f32
  } -> tensor<1x3x2xf32>
  return %r : tensor<1x3x2xf32>
}

// A stray cast must not take effect. Only convolutions have strides of their own.
// CHECK-LABEL: @clashing_attribute(
//       CHECK: linalg.matmul {strides = "mine", target}
func.func @clashing_attribute(%A: tensor<2x5xf32>, %B: tensor<5x3xf32>, %C: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {target, cast = #linalg.type_fn<cast_unsigned>, strides = "mine", iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
      ins(%A, %B : tensor<2x5xf32>, tensor<5x3xf32>) outs(%C : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @other_sources(
//  CHECK-NEXT: linalg.matvec
//  CHECK-NEXT: linalg.exp
//  CHECK-NEXT: linalg.elementwise
//  CHECK-NEXT: linalg.sub
//  CHECK-NEXT: linalg.negf
func.func @other_sources(%a: tensor<3x3xf32>, %v: tensor<3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>) {
  %0 = linalg.contract indexing_maps = [affine_map<(k, m) -> (k)>, affine_map<(k, m) -> (m, k)>, affine_map<(k, m) -> (m)>]
      {target} ins(%v, %a : tensor<3xf32>, tensor<3x3xf32>) outs(%v : tensor<3xf32>) -> tensor<3xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<exp> {target}
      ins(%0 : tensor<3xf32>) outs(%v : tensor<3xf32>) -> tensor<3xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<exp>
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] {target}
      ins(%v : tensor<3xf32>) outs(%a : tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = linalg.map { arith.subf } ins(%1, %v : tensor<3xf32>, tensor<3xf32>) outs(%v : tensor<3xf32>) {target}
  %4 = linalg.negf {target} ins(%3 : tensor<3xf32>) outs(%v : tensor<3xf32>) -> tensor<3xf32>
  return %2, %4 : tensor<3x3xf32>, tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @fastmath(
//       CHECK: linalg.mul
func.func @fastmath(%A: tensor<4xf32>, %B: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xf32>, tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %t = arith.mulf %a, %b fastmath<nnan> : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @overflow(
//       CHECK: linalg.add
func.func @overflow(%A: tensor<4xi32>, %B: tensor<4xi32>, %C: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xi32>, tensor<4xi32>) outs(%C : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %t = arith.addi %a, %b overflow<nsw> : i32
    linalg.yield %t : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.specialize %ops {drop_flags} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
