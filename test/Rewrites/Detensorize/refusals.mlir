// Each reason for a target to decline.

// RUN: scalpel-opt %s --transform-interpreter --split-input-file --allow-unregistered-dialect --verify-diagnostics

func.func @linalg_ops(%v: tensor<?xf32>, %a: tensor<f32>, %m: memref<f32>, %big: tensor<2000xf32>,
                      %encoded: tensor<f32, "remote">, %none: tensor<0xf32>, %row: tensor<3xf32>, %pair: tensor<2xf32>) {
  // expected-note @below {{linalg.reduce stays: tensor<?xf32> has no static shape}}
  %0 = linalg.reduce { arith.addf } ins(%v : tensor<?xf32>) outs(%a : tensor<f32>) dimensions = [0] {target}
  // expected-note @below {{linalg.copy stays: it does not work on tensors}}
  linalg.copy {target} ins(%m : memref<f32>) outs(%m : memref<f32>)
  // expected-note @below {{tensor<2000xf32> has more than 1024 elements, the most that max_elements allows}}
  %1 = linalg.copy {target} ins(%big : tensor<2000xf32>) outs(%big : tensor<2000xf32>) -> tensor<2000xf32>
  // expected-note @below {{tensor<f32, "remote"> has an encoding}}
  %2 = linalg.copy {target} ins(%a : tensor<f32>) outs(%encoded : tensor<f32, "remote">) -> tensor<f32, "remote">
  // expected-note @below {{tensor<0xf32> has no elements}}
  %3 = linalg.copy {target} ins(%none : tensor<0xf32>) outs(%none : tensor<0xf32>) -> tensor<0xf32>
  // expected-note @below {{tensor<3xf32> has 3 elements and max_elements is 2}}
  %4 = linalg.copy {target} ins(%row : tensor<3xf32>) outs(%row : tensor<3xf32>) -> tensor<3xf32>
  // expected-note @below {{the indexing map of operand 1 leaves the bounds of tensor<2xf32>}}
  %5 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i - j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"], target}
      ins(%pair, %pair : tensor<2xf32>, tensor<2xf32>) outs(%pair : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %y : f32
  } -> tensor<2xf32>
  // expected-note @below {{arith.negf is not a function, an op with regions or a structured linalg op}}
  %6 = arith.negf %a {target} : tensor<f32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match attributes{target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot detensorize 8 of 8 targets}}
    transform.scalpel.detensorize %targets {max_elements = 2} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

#outer = {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
func.func @iterations(%a: tensor<256xf32>, %b: tensor<257xf32>) {
  // expected-note @below {{it would unroll into 65792 iterations, and the limit is 65536}}
  %0 = linalg.generic #outer ins(%a : tensor<256xf32>) outs(%b : tensor<257xf32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<257xf32>
  // expected-note @below {{it would unroll into 16777216 iterations with those of the ops in its body}}
  %1 = linalg.generic #outer ins(%a : tensor<256xf32>) outs(%a : tensor<256xf32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32):
    %inner = arith.negf %a : tensor<256xf32>
    linalg.yield %x : f32
  } -> tensor<256xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match attributes{target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot detensorize 2 of 2 targets}}
    transform.scalpel.detensorize %targets {max_elements = 1024} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{max_elements is 1000000, and must be from 1 to 1024}}
func.func @limit() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot detensorize func.func}}
    transform.scalpel.detensorize %targets {max_elements = 1000000} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{max_elements is 0, and must be from 1 to 1024}}
func.func @limit() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot detensorize func.func}}
    transform.scalpel.detensorize %targets {max_elements = 0} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{nothing in this func.func computes on or carries a static tensor of at most 1 element}}
func.func @nothing_small(%a: tensor<9xf32>, %b: tensor<3xf32>) {
  %0 = arith.negf %a : tensor<9xf32>
  // expected-note @below {{tensor<3xf32> has 3 elements and max_elements is 1}}
  %1 = arith.negf %b : tensor<3xf32>
  return
}

func.func @device(%v: tensor<4xf32>, %a: tensor<f32>) {
  // expected-note @below {{linalg.reduce produces an input}}
  // expected-note @below {{linalg.reduce stays: tensor<4xf32> has 4 elements}}
  %sum = linalg.reduce { arith.addf } ins(%v : tensor<4xf32>) outs(%a : tensor<f32>) dimensions = [0]
  // expected-note @below {{this value stays a tensor: the group lies between ops on big tensors}}
  %less = arith.negf %sum : tensor<f32>
  // expected-note @below {{only ops like this linalg.broadcast use the results}}
  %r = linalg.broadcast ins(%less : tensor<f32>) outs(%v : tensor<4xf32>) dimensions = [0]
  return
}

func.func @crossings(%a: tensor<f32>, %n: index) {
  // expected-note @below {{this is the loop}}
  scf.for %i = %n to %n step %n {
    // expected-note @below {{this value and 1 more stay tensors: scalars would raise the crossings inside a loop from 0 to 1}}
    %b = arith.negf %a : tensor<f32>
    %c = math.exp %b : tensor<f32>
    // expected-note @below {{other.use needs a tensor<f32>, which would be built on every trip}}
    "other.use"(%c) : (tensor<f32>) -> ()
  }
  return
}

func.func @no_scalar_form(%a: tensor<1xf32>, %i: index) {
  // expected-note @below {{tensor.extract_slice stays: its offsets or strides are not constant}}
  %0 = tensor.extract_slice %a[%i] [1] [1] : tensor<1xf32> to tensor<1xf32>
  %c5 = arith.constant 5 : index
  // expected-note @below {{tensor.extract_slice stays: it leaves the bounds of dim 0 of tensor<1xf32>}}
  %1 = tensor.extract_slice %a[%c5] [1] [1] : tensor<1xf32> to tensor<1xf32>
  // expected-note @below {{other.make stays: it has no scalar form}}
  %2 = "other.make"() : () -> tensor<f32>
  // expected-note @below {{the arguments of a successor stay: it is not known how other.jump passes values to them}}
  "other.jump"(%2)[^next] : (tensor<f32>) -> ()
^next(%p: tensor<f32>):
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot detensorize 4 of 4 targets}}
    transform.scalpel.detensorize %targets {must_apply} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
