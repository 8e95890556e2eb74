// What the cost model converts, what it keeps, and what `aggressive` does then.

// RUN: scalpel-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t
// RUN: scalpel-opt %s --transform-interpreter=entry-point=aggressive -o %t
// RUN: FileCheck %s --check-prefix=ALL --implicit-check-not='= arith.{{.*}}tensor<f32>' < %t
// RUN: %same-results %s %t

func.func private @scale(%v: tensor<4xf32>, %by: tensor<f32>) -> tensor<4xf32> {
  %wide = linalg.broadcast ins(%by : tensor<f32>) outs(%v : tensor<4xf32>) dimensions = [0]
  %r = arith.mulf %v, %wide : tensor<4xf32>
  return %r : tensor<4xf32>
}

// Sharing an argument or a constant does not make two chains one group.
// CHECK-LABEL: @device(
// CHECK:         arith.addf {{.*}} : tensor<f32>
// CHECK:         arith.mulf {{.*}} : f32
func.func @device(%v: tensor<4xf32>, %a: tensor<f32>) -> (tensor<4xf32>, tensor<f32>) {
  %sum = linalg.reduce { arith.addf } ins(%v : tensor<4xf32>) outs(%a : tensor<f32>) dimensions = [0]
  %more = arith.addf %sum, %a : tensor<f32>
  %r = linalg.broadcast ins(%more : tensor<f32>) outs(%v : tensor<4xf32>) dimensions = [0]
  %square = arith.mulf %a, %a : tensor<f32>
  return %r, %square : tensor<4xf32>, tensor<f32>
}

// CHECK-LABEL: @also_returned(
// CHECK:         arith.addf {{.*}} : f32
func.func @also_returned(%v: tensor<4xf32>, %a: tensor<f32>) -> (tensor<4xf32>, tensor<f32>) {
  %sum = linalg.reduce { arith.addf } ins(%v : tensor<4xf32>) outs(%a : tensor<f32>) dimensions = [0]
  %more = arith.addf %sum, %a : tensor<f32>
  %r = linalg.broadcast ins(%more : tensor<f32>) outs(%v : tensor<4xf32>) dimensions = [0]
  return %r, %more : tensor<4xf32>, tensor<f32>
}

// The part before the loop is converted all the same.
// CHECK-LABEL: @new_crossing(
// CHECK:         arith.negf {{.*}} : f32
// CHECK:         scf.for {{.*}} -> (tensor<4xf32>, tensor<f32>)
// CHECK-NOT:       tensor.
// CHECK:           scf.yield
// ALL-LABEL:   @new_crossing(
// ALL:           scf.for {{.*}} -> (tensor<4xf32>, f32)
// args: _; _; 3
func.func @new_crossing(%v: tensor<4xf32>, %a: tensor<f32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = arith.negf %a : tensor<f32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%w = %v, %g = %first) -> (tensor<4xf32>, tensor<f32>) {
    %scaled = func.call @scale(%w, %g) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %next = arith.addf %g, %g : tensor<f32>
    scf.yield %scaled, %next : tensor<4xf32>, tensor<f32>
  }
  return %r#0 : tensor<4xf32>
}

// One from_elements takes the place of one extract. A second would be one more,
// so the square stays a tensor and is made from the first.
// CHECK-LABEL: @trade(
// CHECK:         scf.while {{.*}} -> (tensor<4xf32>, f32)
// CHECK-NOT:       tensor.
// CHECK:         } do {
// CHECK:           %[[T:.+]] = tensor.from_elements
// CHECK-NEXT:      arith.mulf %[[T]], %[[T]] : tensor<f32>
// CHECK-NOT:       tensor.
// CHECK:           scf.yield
// args: _; dense<1.0>; dense<5.0>
func.func @trade(%v: tensor<4xf32>, %a: tensor<f32>, %limit: tensor<f32>) -> tensor<4xf32> {
  %r:2 = scf.while (%w = %v, %t = %a) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>) {
    %test = arith.cmpf olt, %t, %limit : tensor<f32>
    %more = tensor.extract %test[] : tensor<i1>
    scf.condition(%more) %w, %t : tensor<4xf32>, tensor<f32>
  } do {
  ^bb0(%w: tensor<4xf32>, %t: tensor<f32>):
    %square = arith.mulf %t, %t : tensor<f32>
    %once = func.call @scale(%w, %t) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %twice = func.call @scale(%once, %square) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %next = arith.addf %t, %a : tensor<f32>
    scf.yield %twice, %next : tensor<4xf32>, tensor<f32>
  }
  return %r#0 : tensor<4xf32>
}

// CHECK-LABEL: @cycle(
// CHECK:       ^bb1(%{{.*}}: tensor<4xf32>, %{{.*}}: tensor<f32>, %{{.*}}: i32):
// CHECK-NOT:     tensor.
// CHECK:         cf.cond_br
// args: _; _; dense<3>
func.func @cycle(%v: tensor<4xf32>, %a: tensor<f32>, %n: tensor<i32>) -> tensor<4xf32> {
  %one = arith.constant dense<1> : tensor<i32>
  cf.br ^loop(%v, %a, %n : tensor<4xf32>, tensor<f32>, tensor<i32>)
^loop(%w: tensor<4xf32>, %g: tensor<f32>, %k: tensor<i32>):
  %scaled = call @scale(%w, %g) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %next = arith.addf %g, %g : tensor<f32>
  %left = arith.subi %k, %one : tensor<i32>
  %test = arith.cmpi sge, %left, %one : tensor<i32>
  %more = tensor.extract %test[] : tensor<i1>
  cf.cond_br %more, ^loop(%scaled, %next, %left : tensor<4xf32>, tensor<f32>, tensor<i32>), ^done
^done:
  return %scaled : tensor<4xf32>
}

// The body of a big op is a loop, which the read of a captured tensor leaves.
// CHECK-LABEL: @captured(
// CHECK-NEXT:    tensor.extract
// CHECK-NEXT:    linalg.generic
// CHECK-NOT:       tensor.extract
// CHECK:           linalg.yield
func.func @captured(%v: tensor<4xf32>, %a: tensor<f32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : tensor<4xf32>) {
  ^bb0(%x: f32):
    %y = tensor.extract %a[] : tensor<f32>
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// ALL-LABEL: @invariant(
// ALL:         tensor.from_elements
// ALL-NEXT:    scf.for
// ALL-NEXT:      call @scale
// args: _; _; 2
func.func @invariant(%v: tensor<4xf32>, %a: tensor<1xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%w = %v) -> tensor<4xf32> {
    %by = tensor.collapse_shape %a [] : tensor<1xf32> into tensor<f32>
    %scaled = func.call @scale(%w, %by) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    scf.yield %scaled : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %targets : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @aggressive(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %targets {aggressive} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
