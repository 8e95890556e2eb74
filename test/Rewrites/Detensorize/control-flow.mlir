// Values that control flow carries.

// RUN: scalpel-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: %same-results %s %t

// CHECK-LABEL: @for(
// CHECK:         scf.for unsigned {{.*}} -> (f32, f32, tensor<5xf32>, i32) : i32 {
// CHECK-NOT:       tensor.
// CHECK:         } {mine}
// CHECK-NEXT:    tensor.from_elements
// args: _; _; _; 0
// args: _; _; _; 3
func.func @for(%pair: tensor<2xf32>, %big: tensor<5xf32>, %k: tensor<i32>, %n: i32)
    -> (tensor<2xf32>, tensor<5xf32>, tensor<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:3 = scf.for unsigned %i = %c0 to %n step %c1 iter_args(%p = %pair, %b = %big, %m = %k)
      -> (tensor<2xf32>, tensor<5xf32>, tensor<i32>) : i32 {
    %q = arith.mulf %p, %pair : tensor<2xf32>
    %c = arith.addf %b, %big : tensor<5xf32>
    %more = arith.addi %m, %k : tensor<i32>
    scf.yield %q, %c, %more : tensor<2xf32>, tensor<5xf32>, tensor<i32>
  } {mine}
  return %r#0, %r#1, %r#2 : tensor<2xf32>, tensor<5xf32>, tensor<i32>
}

// CHECK-LABEL: @while(
// CHECK:         scf.while {{.*}} : (i32) -> (i32, i32, i32)
// CHECK-NOT:       tensor.
// CHECK:           scf.yield
// args: dense<40>
// args: dense<1>
func.func @while(%start: tensor<1xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %three = arith.constant dense<3> : tensor<1xi32>
  %r:2 = scf.while (%k = %start) : (tensor<1xi32>) -> (tensor<2xi32>, tensor<1xi32>) {
    %test = arith.cmpi sgt, %k, %three : tensor<1xi32>
    %more = tensor.extract %test[%c0] : tensor<1xi1>
    %pair = tensor.concat dim(0) %k, %start : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    scf.condition(%more) %pair, %k : tensor<2xi32>, tensor<1xi32>
  } do {
  ^bb0(%unused: tensor<2xi32>, %k: tensor<1xi32>):
    %less = arith.divsi %k, %three : tensor<1xi32>
    scf.yield %less : tensor<1xi32>
  }
  return %r#0 : tensor<2xi32>
}

// A division stays behind its guard, and in a loop that may not run.
// CHECK-LABEL: @guarded(
// CHECK:         scf.index_switch {{.*}} -> i32
// CHECK:           scf.if {{.*}} -> (i32)
// CHECK-NEXT:        arith.divsi
// CHECK:           scf.for {{.*}} -> (i32)
// CHECK-NEXT:        arith.remsi
// args: 2; false; dense<7>; dense<0>
// args: 2; true; dense<7>; dense<2>
// args: 0; true; dense<7>; dense<0>
func.func @guarded(%which: index, %safe: i1, %a: tensor<i32>, %b: tensor<i32>) -> tensor<i32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.index_switch %which -> tensor<i32>
  case 2 {
    %q = scf.if %safe -> tensor<i32> {
      %d = arith.divsi %a, %b : tensor<i32>
      scf.yield %d : tensor<i32>
    } else {
      scf.yield %a : tensor<i32>
    }
    scf.yield %q : tensor<i32>
  }
  default {
    %l = scf.for %i = %c0 to %which step %c1 iter_args(%t = %a) -> tensor<i32> {
      %d = arith.remsi %a, %b : tensor<i32>
      scf.yield %d : tensor<i32>
    }
    scf.yield %l : tensor<i32>
  }
  return %r : tensor<i32>
}

// CHECK-LABEL: @irreducible(
// CHECK:         scf.execute_region -> (i32, i32) {
// CHECK-NOT:       tensor
// CHECK:         }
// args: dense<[2, 3]>; true
// args: dense<[2, 3]>; false
func.func @irreducible(%a: tensor<2xi32>, %side: i1) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %limit = arith.constant 50 : i32
  %r = scf.execute_region -> tensor<2xi32> {
    cf.cond_br %side, ^square(%a : tensor<2xi32>), ^add(%a : tensor<2xi32>)
  ^done:
    scf.yield %sum : tensor<2xi32>
  ^square(%p: tensor<2xi32>):
    %s = arith.muli %p, %p : tensor<2xi32>
    cf.br ^add(%s : tensor<2xi32>)
  ^add(%q: tensor<2xi32>):
    %sum = arith.addi %q, %a : tensor<2xi32>
    %now = tensor.extract %sum[%c0] : tensor<2xi32>
    %small = arith.cmpi slt, %now, %limit : i32
    cf.cond_br %small, ^square(%sum : tensor<2xi32>), ^done
  }
  return %r : tensor<2xi32>
}

// Each use after the loop builds its tensor there.
// CHECK-LABEL: @exits(
// CHECK:       ^bb1(%{{.*}}: i32):
// CHECK-NOT:     tensor
// CHECK:       ^bb3:
// CHECK-NEXT:    tensor.from_elements
// CHECK:       ^bb4:
// CHECK-NEXT:    tensor.from_elements
// args: dense<1>; 20; 4
// args: dense<1>; 20; 5
func.func @exits(%a: tensor<i32>, %limit: i32, %stop: i32) -> tensor<i32> {
  cf.br ^loop(%a : tensor<i32>)
^loop(%p: tensor<i32>):
  %q = arith.addi %p, %p : tensor<i32>
  %x = tensor.extract %q[] : tensor<i32>
  %found = arith.cmpi eq, %x, %stop : i32
  cf.cond_br %found, ^early, ^latch
^latch:
  %more = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %more, ^loop(%q : tensor<i32>), ^late
^early:
  return %q : tensor<i32>
^late:
  return %q : tensor<i32>
}

// The crossing between two loops is in neither.
// CHECK-LABEL: @between_loops(
// CHECK:       ^bb1(%{{.*}}: i32):
// CHECK-NOT:     tensor
// CHECK:       ^bb2:
// CHECK-NEXT:    tensor.from_elements
// CHECK:       ^bb3(%{{.*}}: i32):
// CHECK-NEXT:    call @twice
// args: dense<1>; 20
func.func @between_loops(%a: tensor<i32>, %limit: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^first(%a : tensor<i32>)
^first(%p: tensor<i32>):
  %q = arith.addi %p, %a : tensor<i32>
  %x = tensor.extract %q[] : tensor<i32>
  %again = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %again, ^first(%q : tensor<i32>), ^between
^between:
  cf.br ^second(%one : i32)
^second(%k: i32):
  %y = call @twice(%q) : (tensor<i32>) -> i32
  %next = arith.addi %k, %k : i32
  %more = arith.cmpi slt, %next, %y : i32
  cf.cond_br %more, ^second(%next : i32), ^done
^done:
  return %next : i32
}

func.func private @twice(%a: tensor<i32>) -> i32 {
  %x = tensor.extract %a[] : tensor<i32>
  %y = arith.addi %x, %x : i32
  return %y : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %targets = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %targets {max_elements = 2} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
