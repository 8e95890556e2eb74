// Valid IR that stock MLIR cannot execute, so only the structure is checked.

// RUN: scalpel-opt %s --transform-interpreter --allow-unregistered-dialect | FileCheck %s

#point = affine_map<() -> ()>

// CHECK-LABEL: @switch(
// CHECK-SAME:    %[[X:[a-z0-9]+]]: f32, %[[Y:[a-z0-9]+]]: f32
// CHECK:         default: ^bb2(%[[X]], %[[Y]] : f32, f32),
// CHECK-NEXT:    1: ^bb1(%[[X]], %[[Y]], %{{.*}}, %[[Y]], %[[Y]] : f32, f32, i32, f32, f32),
// CHECK-NEXT:    2: ^bb1(%[[Y]], %[[Y]], %{{.*}}, %[[X]], %[[Y]] : f32, f32, i32, f32, f32)
// CHECK:         cf.cond_br %{{.*}}, ^bb2(%{{.*}} : f32, f32), ^bb2(%{{.*}} : f32, f32)
func.func @switch(%x: f32, %y: f32, %which: i32, %flag: i1) -> tensor<2xf32> {
  %a = tensor.from_elements %x, %y : tensor<2xf32>
  %b = tensor.splat %y : tensor<2xf32>
  cf.switch %which : i32, [
    default: ^done(%a : tensor<2xf32>),
    1: ^pick(%a, %which, %b : tensor<2xf32>, i32, tensor<2xf32>),
    2: ^pick(%b, %which, %a : tensor<2xf32>, i32, tensor<2xf32>)
  ]
^pick(%p: tensor<2xf32>, %k: i32, %q: tensor<2xf32>):
  cf.cond_br %flag, ^done(%p : tensor<2xf32>), ^done(%q : tensor<2xf32>)
^done(%r: tensor<2xf32>):
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @affine(
// CHECK:         affine.for %{{.*}} = %{{.*}} to %{{.*}} iter_args({{.*}}) -> (f32, f32)
// CHECK-NEXT:      affine.if {{.*}} -> (f32, f32)
func.func @affine(%a: tensor<2xf32>, %from: index, %to: index) -> tensor<2xf32> {
  %r = affine.for %i = %from to %to iter_args(%t = %a) -> tensor<2xf32> {
    %u = affine.if affine_set<(i) : (i - 2 >= 0)>(%i) -> tensor<2xf32> {
      %s = arith.addf %t, %a : tensor<2xf32>
      affine.yield %s : tensor<2xf32>
    } else {
      affine.yield %t : tensor<2xf32>
    }
    affine.yield %u : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @unregistered_in_body(
// CHECK-NEXT:    %[[X:.+]] = tensor.extract
// CHECK-NEXT:    %[[Y:.+]] = "other.op"(%[[X]]) ({
// CHECK:         tensor.from_elements %[[Y]]
func.func @unregistered_in_body(%a: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [#point], iterator_types = []} outs(%a : tensor<f32>) {
  ^bb0(%x: f32):
    %y = "other.op"(%x) ({ "other.end"(%x) : (f32) -> () }) : (f32) -> f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// Nothing fits behind a terminator, so its result is read where it is used.
// CHECK-LABEL: @unregistered_terminator(
// CHECK:         %[[T:.+]] = tensor.from_elements
// CHECK-NEXT:    %[[R:.+]] = "other.invoke"(%[[T]])[^bb1]
// CHECK-NEXT:  ^bb1(%[[P:.+]]: tensor<f32>):
// CHECK-DAG:     tensor.extract %[[P]][]
// CHECK-DAG:     tensor.extract %[[R]][]
// CHECK:         arith.mulf {{.*}} : f32
func.func @unregistered_terminator(%a: tensor<f32>) -> tensor<f32> {
  %t = arith.negf %a : tensor<f32>
  %r = "other.invoke"(%t)[^next] : (tensor<f32>) -> tensor<f32>
^next(%p: tensor<f32>):
  %m = arith.mulf %p, %r : tensor<f32>
  return %m : tensor<f32>
}

// CHECK-LABEL: @unregistered_region(
// CHECK:         "other.region"
// CHECK-NEXT:    ^bb0(%[[P:.+]]: tensor<f32>):
// CHECK-NEXT:      tensor.extract %[[P]][]
// CHECK-NEXT:      arith.addf {{.*}} : f32
// CHECK-NEXT:      tensor.from_elements
// CHECK-NEXT:      "other.yield"
func.func @unregistered_region(%a: tensor<f32>) {
  "other.region"() ({
  ^bb0(%p: tensor<f32>):
    %s = arith.addf %p, %a : tensor<f32>
    "other.yield"(%s) : (tensor<f32>) -> ()
  }) : () -> ()
  return
}

// An isolated graph region, with uses before their definitions and cycles.
// CHECK-LABEL: @graph(
// CHECK-NOT:     {{(arith|linalg)\..*tensor<}}
// CHECK-DAG:     arith.addf {{.*}} : f32
// CHECK-DAG:     arith.mulf {{.*}} : f32
// CHECK-DAG:     arith.subf {{.*}} : f32
// CHECK-NOT:     {{(arith|linalg)\..*tensor<}}
// CHECK:         return
func.func @graph() {
  builtin.module {
    "other.use"(%a, %own, %x) : (tensor<f32>, tensor<f32>, f32) -> ()
    %a = arith.addf %b, %one : tensor<f32>
    %b = linalg.mul ins(%a, %one : tensor<f32>, tensor<f32>) outs(%b : tensor<f32>) -> tensor<f32>
    %own = arith.subf %own, %own : tensor<f32>
    %one = arith.constant dense<1.0> : tensor<f32>
    %x = tensor.extract %t[] : tensor<f32>
    %t = tensor.from_elements %x : tensor<f32>
  }
  return
}

// CHECK-LABEL: @unreachable(
// CHECK:       ^bb1(%{{.*}}: f32):
// CHECK:         arith.addf {{.*}} : f32
// CHECK:       ^bb2(%{{.*}}: f32):
// CHECK:         arith.mulf {{.*}} : f32
// CHECK:       ^bb3(%{{.*}}: f32):
func.func @unreachable(%a: tensor<f32>) -> tensor<f32> {
  cf.br ^done(%a : tensor<f32>)
^orphan(%o: tensor<f32>):
  %s = arith.addf %o, %m : tensor<f32>
  cf.br ^done(%s : tensor<f32>)
^spin(%p: tensor<f32>):
  %m = arith.mulf %p, %a : tensor<f32>
  cf.br ^spin(%m : tensor<f32>)
^done(%r: tensor<f32>):
  return %r : tensor<f32>
}

// What makes no scalar constant is read from its tensor.
// CHECK-LABEL: @literals(
// CHECK-DAG:     tensor.extract %{{.*}} : tensor<!other.qubit>
// CHECK-DAG:     tensor.extract %{{.*}} : tensor<ui8>
// CHECK-DAG:     tensor.extract %{{.*}} : tensor<ui16>
// CHECK-DAG:     tensor.extract %{{.*}} : tensor<f32>
// CHECK-DAG:     arith.constant 7 : i16
// CHECK-DAG:     complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32]
// CHECK-DAG:     complex.constant [0 : i32, 0 : i32]
// CHECK-DAG:     arith.constant {{.*}} : f8E8M0FNU
// CHECK-DAG:     ub.poison : f64
// CHECK:         cf.br
// CHECK-NOT:     tensor
// CHECK:         return
func.func @literals() {
  %opaque = tensor.empty() : tensor<!other.qubit>
  %unsigned = tensor.empty() : tensor<ui8>
  %wide = "tosa.const"() {values = dense<3> : tensor<ui16>} : () -> tensor<ui16>
  %resource = arith.constant dense_resource<__elided__> : tensor<f32>
  %sparse = arith.constant sparse<[[1]], [7]> : tensor<2xi16>
  %complex = arith.constant dense<(1.0, 2.0)> : tensor<complex<f32>>
  %gaussian = tensor.empty() : tensor<complex<i32>>
  %scale = tensor.empty() : tensor<f8E8M0FNU>
  %poison = ub.poison : tensor<f64>
  cf.br ^next(%opaque, %unsigned, %wide, %resource, %sparse, %complex, %gaussian, %scale, %poison
      : tensor<!other.qubit>, tensor<ui8>, tensor<ui16>, tensor<f32>, tensor<2xi16>, tensor<complex<f32>>,
        tensor<complex<i32>>, tensor<f8E8M0FNU>, tensor<f64>)
^next(%a: tensor<!other.qubit>, %b: tensor<ui8>, %c: tensor<ui16>, %d: tensor<f32>, %e: tensor<2xi16>,
      %f: tensor<complex<f32>>, %g: tensor<complex<i32>>, %h: tensor<f8E8M0FNU>, %i: tensor<f64>):
  return
}

// CHECK-LABEL: @bitcasts(
// CHECK:         arith.bitcast %{{.*}} : f32 to i32
// CHECK:         tensor.bitcast %{{.*}} : tensor<i32> to tensor<ui32>
func.func @bitcasts(%a: tensor<f32>) -> tensor<ui32> {
  %bits = tensor.bitcast %a : tensor<f32> to tensor<i32>
  %r = tensor.bitcast %bits : tensor<i32> to tensor<ui32>
  return %r : tensor<ui32>
}

// CHECK-LABEL: @forall(
// CHECK:         scf.forall {{.*}} shared_outs
// CHECK-NEXT:      arith.sitofp {{.*}} : i32 to f32
// CHECK-NEXT:      tensor.from_elements
// CHECK-NEXT:      scf.forall.in_parallel
func.func @forall(%a: tensor<1xi32>, %out: tensor<2xf32>) -> tensor<2xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %out) -> tensor<2xf32> {
    %f = arith.sitofp %a : tensor<1xi32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %f into %o[%i] [1] [1] : tensor<1xf32> into tensor<2xf32>
    }
  }
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func.func private @declaration(tensor<f32>)
func.func private @declaration(tensor<f32>)

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %targets {max_elements = 2, aggressive} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
