// RUN: scalpel-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// Each element is read and written by one iteration, so any order will do.
// CHECK-LABEL: @in_place(
//       CHECK: linalg.negf
func.func @in_place(%C: memref<3x3xf32>) {
  linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>]}
      ins(%C : memref<3x3xf32>) outs(%C : memref<3x3xf32>) {
  ^bb0(%a: f32, %c: f32):
    %t = arith.negf %a : f32
    linalg.yield %t : f32
  }
  return
}

// A category op can keep the order of the loops.
// CHECK-LABEL: @reads_other_iterations(
//       CHECK: elementwise_kind<negf> indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1, d0)>]
func.func @reads_other_iterations(%C: memref<3x3xf32>) {
  linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>]}
      ins(%C : memref<3x3xf32>) outs(%C : memref<3x3xf32>) {
  ^bb0(%a: f32, %c: f32):
    %t = arith.negf %a : f32
    linalg.yield %t : f32
  }
  return
}

// CHECK-LABEL: @matmul_into_its_input(
//       CHECK: linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>
func.func @matmul_into_its_input(%B: memref<3x3xf32>, %C: memref<3x3xf32>) {
  linalg.generic {target, iterator_types = ["reduction", "parallel", "parallel"],
      indexing_maps = [affine_map<(k, n, m) -> (m, k)>, affine_map<(k, n, m) -> (k, n)>, affine_map<(k, n, m) -> (m, n)>]}
      ins(%C, %B : memref<3x3xf32>, memref<3x3xf32>) outs(%C : memref<3x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  }
  return
}

// CHECK-LABEL: @chosen_buffer(
//       CHECK: linalg.contract
// args: _; _; true
func.func @chosen_buffer(%B: memref<3x3xf32>, %C: memref<3x3xf32>, %which: i1) {
  %chosen = arith.select %which, %C, %B : memref<3x3xf32>
  linalg.generic {target, iterator_types = ["reduction", "parallel", "parallel"],
      indexing_maps = [affine_map<(k, n, m) -> (m, k)>, affine_map<(k, n, m) -> (k, n)>, affine_map<(k, n, m) -> (m, n)>]}
      ins(%chosen, %B : memref<3x3xf32>, memref<3x3xf32>) outs(%C : memref<3x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
