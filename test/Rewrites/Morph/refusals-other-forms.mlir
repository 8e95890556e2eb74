// RUN: scalpel-opt %s --transform-interpreter --split-input-file --verify-diagnostics -o /dev/null

func.func @no_category(%a: tensor<5xf32>, %w: tensor<2xf32>, %c: tensor<4xf32>, %h: tensor<4xf16>) -> tensor<4xf32> {
  // expected-note @below {{linalg.contract, except that an operand is indexed by (d0 + d1)}}
  %0 = linalg.conv_1d {target} ins(%a, %w : tensor<5xf32>, tensor<2xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{no category op only yields input 0}}
  %1 = linalg.copy {target} ins(%0 : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{linalg.elementwise exp, except that its attribute 'kind' cannot carry over}}
  %2 = linalg.exp {target, kind = "mine"} ins(%1 : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  // The body has no location to point at.
  // expected-note @below {{no category op has a body like this one: arith.truncf}}
  %3 = linalg.copy {target} ins(%2 : tensor<4xf32>) outs(%h : tensor<4xf16>) -> tensor<4xf16>
  return %2 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot categorize 4 of 4 targets}}
    %new = transform.scalpel.categorize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @no_generic(%a: tensor<3xf32>) -> tensor<3xf32> {
  // expected-note @below {{linalg.softmax is not a structured linalg op}}
  %0 = linalg.softmax {target} dimension(0) ins(%a : tensor<3xf32>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  // expected-note @below {{its attribute 'library_call' cannot carry over}}
  %1 = linalg.exp {target, library_call = 3} ins(%0 : tensor<3xf32>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  %2 = linalg.abs {target} ins(%1 : tensor<3xf32>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot generalize 2 of 3 targets}}
    %new = transform.scalpel.generalize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

#ji = affine_map<(i, j) -> (j, i)>
#ij = affine_map<(i, j) -> (i, j)>
func.func @moves(%a: tensor<4x3xf32>, %b: tensor<3x4x2xf32>, %c: tensor<?x3xf32>, %d: tensor<3x4xf32>) {
  // expected-note @below {{linalg.broadcast, except that input 0 is indexed by (d1, d0), not (d0, d1)}}
  %0 = linalg.generic {target, iterator_types = ["parallel", "parallel", "parallel"],
      indexing_maps = [affine_map<(i, j, k) -> (j, i)>, affine_map<(i, j, k) -> (i, j, k)>]}
      ins(%a : tensor<4x3xf32>) outs(%b : tensor<3x4x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x4x2xf32>
  // expected-note @below {{dim(result, 1) = 4 doesn't match dim(input, permutation[1]) = ?}}
  %1 = linalg.generic {target, iterator_types = ["parallel", "parallel"], indexing_maps = [#ji, #ij]}
      ins(%c : tensor<?x3xf32>) outs(%d : tensor<3x4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x4xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot specialize 2 of 2 targets}}
    %new = transform.scalpel.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
