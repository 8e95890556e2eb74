// RUN: scalpel-opt %s --split-input-file --transform-interpreter --verify-diagnostics -o /dev/null

func.func private @elsewhere(f32) -> f32
func.func @external(%x: f32) -> f32 {
  // expected-note @below {{here}}
  %r = call @elsewhere(%x) : (f32) -> f32
  return %r : f32
}

func.func @foreign(%x: f32) -> f32 {
  // expected-note @below {{here}}
  %r = llvm.fneg %x : f32
  return %r : f32
}

// expected-note @below {{here}}
func.func @unranked(%x: tensor<*xf32>) {
  return
}

// expected-note @below {{here}}
func.func @too_many_elements(%x: tensor<100000x100000xf32>) {
  return
}

!big = tensor<2048x2048xf32>
// expected-note @below {{here}}
func.func @too_much_work(%a: !big) -> !big {
  %r = linalg.matmul ins(%a, %a : !big, !big) outs(%a : !big) -> !big
  return %r : !big
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{could not run @external: it calls the external function @elsewhere}}
    // expected-error @below {{could not run @foreign: this llvm.fneg is not supported}}
    // expected-error @below {{could not run @unranked: argument 0 is unranked; give its shape in 'inputs'}}
    // expected-error-re @below {{@too_many_elements: it is too large: {{.*}} 10000000000 elements, {{.*}} is 2048 MiB}}
    // expected-error-re @below {{@too_much_work: it is too large: a run takes about {{[0-9]+}} operations, and the limit}}
    transform.scalpel.check_equivalence %root : !transform.any_op {}
    transform.yield
  }
}

// -----

// expected-note @below {{here}}
func.func @signature(%t: tensor<2xf32>) -> tensor<2xf32> {
  return %t : tensor<2xf32>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    // The failure is silenceable.
    transform.sequence %root : !any failures(suppress) {
    ^bb0(%same: !any):
      transform.scalpel.check_equivalence %same {inputs = [1.0]} : !any {}
    }
    // expected-error @below {{could not run @signature: its signature changed from (tensor<2xf32>) -> tensor<2xf32> to}}
    transform.scalpel.check_equivalence %root : !any {
      %r = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!any) -> !any
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{could not run anything: there is no function to check}}
    transform.scalpel.check_equivalence %root : !transform.any_op {}
    transform.yield
  }
}
