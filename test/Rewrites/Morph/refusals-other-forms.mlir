// RUN: scalpel-opt %s --transform-interpreter --split-input-file --verify-diagnostics -o /dev/null

func.func @no_category(%a: tensor<5xf32>, %w: tensor<2xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{linalg.contract, except that an operand is indexed by (d0 + d1)}}
  %0 = linalg.conv_1d {target} ins(%a, %w : tensor<5xf32>, tensor<2xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{no category op only yields input 0}}
  %1 = linalg.copy {target} ins(%0 : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{linalg.elementwise exp, except that its attribute 'kind' cannot carry over}}
  %2 = linalg.exp {target, kind = "mine"} ins(%1 : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot categorize 3 of 3 targets}}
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
