// RUN: scalpel-opt %s --transform-interpreter --split-input-file --verify-diagnostics -o /dev/null

// Bodies.

func.func @negated_product(%A: tensor<2x5xf32>, %B: tensor<5x3xf32>, %C: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{this would be linalg.matmul, except that the body has an extra arith.negf between arith.mulf and arith.addf}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
      ins(%A, %B : tensor<2x5xf32>, tensor<5x3xf32>) outs(%C : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    // expected-note @below {{this arith.negf is in the way}}
    %n = arith.negf %p : f32
    %t = arith.addf %c, %n : f32
    linalg.yield %t : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @no_sum(%A: tensor<2x5xf32>, %B: tensor<5x3xf32>, %C: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{linalg.matmul, except that the body lacks arith.addf}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
      ins(%A, %B : tensor<2x5xf32>, tensor<5x3xf32>) outs(%C : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %t = arith.mulf %a, %b : f32
    linalg.yield %t : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @mixed_casts(%A: tensor<2x5xi8>, %B: tensor<5x3xi8>, %C: tensor<2x3xi32>) -> tensor<2x3xi32> {
  // expected-note @below {{linalg.matmul, except that the body has arith.extui in place of arith.extsi}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
      ins(%A, %B : tensor<2x5xi8>, tensor<5x3xi8>) outs(%C : tensor<2x3xi32>) {
  ^bb0(%a: i8, %b: i8, %c: i32):
    %x = arith.extsi %a : i8 to i32
    // expected-note @below {{this arith.extui is in the way}}
    %y = arith.extui %b : i8 to i32
    %p = arith.muli %x, %y : i32
    %t = arith.addi %c, %p : i32
    linalg.yield %t : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @parity(%A: tensor<2x5xi1>, %B: tensor<5x3xi1>, %C: tensor<2x3xi1>) -> tensor<2x3xi1> {
  // expected-note @below {{linalg.matmul, except that the body has arith.addi in place of arith.ori, and the body has arith.muli in place of arith.andi}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
      ins(%A, %B : tensor<2x5xi1>, tensor<5x3xi1>) outs(%C : tensor<2x3xi1>) {
  ^bb0(%a: i1, %b: i1, %c: i1):
    // expected-note @below {{this arith.muli is in the way}}
    %p = arith.muli %a, %b : i1
    // expected-note @below {{this arith.addi is in the way}}
    %t = arith.addi %c, %p : i1
    linalg.yield %t : i1
  } -> tensor<2x3xi1>
  return %r : tensor<2x3xi1>
}

func.func @counts(%A: memref<2x5xf32>, %B: memref<5x3xf32>, %C: memref<2x3xf32>, %last: memref<f32>) {
  // expected-note @below {{linalg.matmul, except that the body also has memref.store, which has side effects}}
  linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
      ins(%A, %B : memref<2x5xf32>, memref<5x3xf32>) outs(%C : memref<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    // expected-note @below {{this memref.store is in the way}}
    memref.store %a, %last[] : memref<f32>
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  }
  return
}

func.func @maxnumf(%A: tensor<4xf32>, %B: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{linalg.max, except that the body has arith.maxnumf in place of arith.maximumf}}
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xf32>, tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    // expected-note @below {{this arith.maxnumf is in the way}}
    %t = arith.maxnumf %a, %b : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @reads_the_init(%A: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{linalg.add, except that the body has the output's old value in place of an input}}
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %c: f32):
    %t = arith.addf %c, %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @rounding_mode(%A: tensor<4xf64>, %C: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{linalg.copy, except that arith.truncf has other attributes}}
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xf64>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f64, %c: f32):
    // expected-note @below {{this arith.truncf is in the way}}
    %t = arith.truncf %a downward : f64 to f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @sine(%A: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{no named or category op has a body like this one: math.sin}}
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %c: f32):
    // expected-note @below {{this math.sin is in the way}}
    %t = math.sin %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @two_outputs(%A: tensor<4xf32>, %C: tensor<4xf32>, %D: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-note @below {{it has 2 outputs, and no named or category op with these loops has that many}}
  %r, %s = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A : tensor<4xf32>) outs(%C, %D : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %c: f32, %d: f32):
    linalg.yield %a, %a : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %r, %s : tensor<4xf32>, tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot specialize 10 of 10 targets}}
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Flags, maps, loops and types.

func.func @fastmath(%A: tensor<4xf32>, %B: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{linalg.mul, except that it cannot keep the flag #arith.fastmath<nnan> of arith.mulf; drop_flags allows losing it}}
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xf32>, tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    // expected-note @below {{this arith.mulf is in the way}}
    %t = arith.mulf %a, %b fastmath<nnan> : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @exact(%A: tensor<4xi32>, %B: tensor<4xi32>, %C: tensor<4xi32>) -> tensor<4xi32> {
  // expected-note @below {{linalg.div, except that it cannot keep the flag exact of arith.divsi}}
  %r = linalg.generic {target, iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xi32>, tensor<4xi32>) outs(%C : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    // expected-note @below {{this arith.divsi is in the way}}
    %t = arith.divsi %a, %b exact : i32
    linalg.yield %t : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @stretched_unit_dim(%A: tensor<3x1xf32>, %C: tensor<3x5xf32>) -> tensor<3x5xf32> {
  // expected-note @below {{linalg.broadcast, except that input 0 is indexed by (d0, 0), not (d0)}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i, 0)>, affine_map<(i, j) -> (i, j)>]}
      ins(%A : tensor<3x1xf32>) outs(%C : tensor<3x5xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

func.func @padded_window(%A: tensor<6xf32>, %B: tensor<2xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{linalg.conv_1d, except that input 0 is indexed by (d0 + d1 + 1), not (d0 + d1)}}
  %r = linalg.generic {target, iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, w) -> (i + w + 1)>, affine_map<(i, w) -> (w)>, affine_map<(i, w) -> (i)>]}
      ins(%A, %B : tensor<6xf32>, tensor<2xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @outer_product(%A: tensor<3xf32>, %B: tensor<5xf32>, %C: tensor<3x5xf32>) -> tensor<3x5xf32> {
  // expected-note @below {{linalg.contract, except that its verifier objects: 'indexing_maps' do not specify a contracting dimension}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%A, %B : tensor<3xf32>, tensor<5xf32>) outs(%C : tensor<3x5xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// The sum is taken five times.
func.func @loop_of_an_unused_input(%A: tensor<2xf32>, %B: tensor<3xf32>, %U: tensor<5xf32>, %C: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{linalg.matmul, except that its verifier objects}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>]}
      ins(%A, %B, %U : tensor<2xf32>, tensor<3xf32>, tensor<5xf32>) outs(%C : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %u: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %t = arith.addf %c, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @marked_as_reduction(%A: tensor<4xf32>, %B: tensor<4xf32>, %C: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{linalg.sub, except that loop d0 is marked reduction, not parallel}}
  %r = linalg.generic {target, iterator_types = ["reduction"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%A, %B : tensor<4xf32>, tensor<4xf32>) outs(%C : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %t = arith.subf %a, %b : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @half_dynamic_transpose(%A: tensor<?x3xf32>, %C: tensor<3x5xf32>) -> tensor<3x5xf32> {
  // expected-note @below {{linalg.transpose, except that its verifier objects to the types (tensor<?x3xf32>, tensor<3x5xf32>)}}
  %r = linalg.generic {target, iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]}
      ins(%A : tensor<?x3xf32>) outs(%C : tensor<3x5xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

func.func @own_permutation(%A: tensor<5x3xf32>, %C: tensor<3x5xf32>) -> tensor<3x5xf32> {
  // expected-note @below {{linalg.transpose, except that its attribute 'permutation' cannot carry over}}
  %r = linalg.generic {target, permutation = "mine", iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]}
      ins(%A : tensor<5x3xf32>) outs(%C : tensor<3x5xf32>) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot specialize 9 of 9 targets}}
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
