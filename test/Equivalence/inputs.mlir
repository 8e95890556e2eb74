// RUN: scalpel-opt %s --split-input-file --transform-interpreter --verify-diagnostics -o /dev/null

// Sizes and offsets that are tied together are found.
!m = tensor<?x?xf32>
// expected-remark-re @below {{on {{[0-9][0-9]+}} runs}}
func.func @chain(%a: !m, %b: !m, %c: !m, %d: !m, %e: !m) -> !m {
  %ab = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  %abd = linalg.matmul ins(%ab, %d : !m, !m) outs(%e : !m) -> !m
  return %abd : !m
}

!image = tensor<?x?x?x?xf32>
// expected-remark-re @below {{on {{[0-9][0-9]+}} runs}}
func.func @window(%a: !image, %w: !image, %c: !image) -> !image {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<[1, 3]> : tensor<2xi64>}
    ins(%a, %w : !image, !image) outs(%c : !image) -> !image
  return %r : !image
}

// expected-remark-re @below {{on {{[0-9][0-9]+}} runs}}
func.func @offsets(%a: !m, %row: index, %column: index, %rows: index) -> tensor<?x100xf32> {
  %s = tensor.extract_slice %a[%row, %column] [%rows, 100] [2, 1] : !m to tensor<?x100xf32>
  return %s : tensor<?x100xf32>
}

// expected-remark-re @below {{on {{[0-9][0-9]+}} runs}}
func.func @product(%a: tensor<?xi8>, %rows: index) -> tensor<?x7xi8> {
  %e = tensor.expand_shape %a [[0, 1]] output_shape [%rows, 7] : tensor<?xi8> into tensor<?x7xi8>
  return %e : tensor<?x7xi8>
}

// expected-remark-re @below {{on {{[0-9][0-9]+}} runs}}
func.func @lookups(%table: memref<3xcomplex<f32>, strided<[?], offset: ?>>, %keys: tensor<6xi32>)
    -> tensor<6xcomplex<f32>> {
  %empty = tensor.empty() : tensor<6xcomplex<f32>>
  %r = linalg.map ins(%keys : tensor<6xi32>) outs(%empty : tensor<6xcomplex<f32>>) (%key: i32, %out: complex<f32>) {
    %i = arith.index_cast %key : i32 to index
    %x = memref.load %table[%i] : memref<3xcomplex<f32>, strided<[?], offset: ?>>
    linalg.yield %x : complex<f32>
  }
  return %r : tensor<6xcomplex<f32>>
}

// expected-remark-re @below {{on {{[0-9][0-9]+}} runs}}
func.func @scalable(%a: vector<[4]xi32>, %b: vector<[2]xi32>) -> vector<4xi32> {
  %both = vector.scalable.insert %b, %a[2] : vector<[2]xi32> into vector<[4]xi32>
  %part = vector.scalable.extract %both[4] : vector<4xi32> from vector<[4]xi32>
  return %part : vector<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.scalpel.check_equivalence %root : !transform.any_op {}
    transform.yield
  }
}

// -----

// expected-remark @below {{on 5 runs (30 elements compared)}}
func.func @given(%a: tensor<*xf32>, %key: i64, %x: f32) -> tensor<*xf32> {
  %hundred = arith.constant 100 : i64
  %secret = arith.muli %hundred, %hundred : i64
  %fits = arith.cmpi eq, %key, %secret : i64
  cf.assert %fits, "the key"
  return %a : tensor<*xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.scalpel.check_equivalence %root {runs = 5, seed = 3, inputs = [array<i64: 2, 3>, 10000, unit]}
      : !transform.any_op {}
    transform.yield
  }
}

// -----

// expected-remark @below {{gives the same results}}
// expected-note @below {{with the inputs}}
func.func @tolerance(%x: f32) -> f32 {
  %c = arith.constant 1.0 : f32
  %r = arith.mulf %x, %c : f32
  return %r : f32
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    transform.scalpel.check_equivalence %root {tolerance = 1.0e-4} : !any {
      transform.scalpel.check_equivalence %root {tolerance = 1.0e-2} : !any {
        %c = transform.scalpel.find %root {op = "arith.constant"} : (!any) -> !any
        // expected-error @below {{the results of @tolerance differ}}
        transform.structured.replace %c { arith.constant 1.001 : f32 } : (!any) -> !any
      }
    }
    transform.yield
  }
}
