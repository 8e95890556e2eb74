// RUN: scalpel-opt %s --split-input-file --transform-interpreter --verify-diagnostics -o /dev/null

// A sum in another order, also where few digits are kept, and where terms cancel.
// expected-remark @below {{@wide gives the same results on}}
func.func @wide(%a: tensor<4x512xf32>, %b: tensor<512xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.matvec ins(%a, %b : tensor<4x512xf32>, tensor<512xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  %e = math.tanh %r : tensor<4xf32>
  return %e : tensor<4xf32>
}

// expected-remark @below {{@narrow gives the same results on}}
func.func @narrow(%a: tensor<4x512xbf16>, %b: tensor<512xbf16>, %c: tensor<4xbf16>) -> tensor<4xbf16> {
  %r = linalg.matvec ins(%a, %b : tensor<4x512xbf16>, tensor<512xbf16>) outs(%c : tensor<4xbf16>) -> tensor<4xbf16>
  return %r : tensor<4xbf16>
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.scalpel.check_equivalence %root : !any {
      %sums = transform.scalpel.find %root {op = "linalg.matvec", count = 2} : (!any) -> !any
      %r:4 = transform.structured.split_reduction %sums {split_factor = 8, insert_split_dimension = 0, inner_parallel}
        : (!any) -> (!any, !any, !any, !any)
    }
    transform.yield
  }
}

// -----

// expected-remark-re @below {{elements compared, {{[0-9]+}} undefined in the original)}}
func.func @into_empty(%a: tensor<3x4xf32>, %b: tensor<4x3xf32>, %row: tensor<3xf32>) -> tensor<3x3xf32> {
  %empty = tensor.empty() : tensor<3x3xf32>
  %init = tensor.insert_slice %row into %empty[1, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<3x3xf32>
  %r = linalg.matmul ins(%a, %b : tensor<3x4xf32>, tensor<4x3xf32>) outs(%init : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// Flags make poison of what the rewrite may then change.
// expected-remark @below {{@flags gives the same results}}
func.func @flags(%x: i8, %y: i8, %f: f32) -> (i8, f32) {
  %product = arith.muli %x, %y overflow<nsw> : i8
  %same = arith.divsi %product, %y : i8
  %zero = arith.constant 0.0 : f32
  %nothing = arith.mulf %f, %zero fastmath<nnan, nsz> : f32
  return %same, %nothing : i8, f32
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.scalpel.check_equivalence %root : !any {
      %functions = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
      %scalar = transform.scalpel.detensorize %functions {max_elements = 12, aggressive} : (!any) -> !any
      %clean = transform.apply_registered_pass "canonicalize" to %scalar : (!any) -> !any
    }
    transform.yield
  }
}
