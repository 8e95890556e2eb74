// RUN: scalpel-opt %s --transform-interpreter --split-input-file --verify-diagnostics

func.func @spans(%a: tensor<4x6xf32>) {
  // expected-note @below {{this collapses 4x6 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  // expected-note @below {{rows have 6 elements and the slice takes 4 at offset 4, so it spans two rows}}
  %s = tensor.extract_slice %c[4] [4] [1] {target} : tensor<24xf32> to tensor<4xf32>
  return
}

func.func @ragged(%a: tensor<2x3x4xf32>) {
  // expected-note @below {{this collapses 2x3x4 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  // expected-note @below {{planes have 12 elements and the slice takes 16 at offset 0, so it takes part of a plane along with other planes}}
  %s = tensor.extract_slice %c[0] [16] [1] {target} : tensor<24xf32> to tensor<16xf32>
  return
}

func.func @diagonal(%a: tensor<4x4xf32>) {
  // expected-note @below {{this collapses 4x4 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x4xf32> into tensor<16xf32>
  // expected-note @below {{rows have 4 elements and the slice takes 4 with stride 5 at offset 0, so it falls differently from one row to the next}}
  %s = tensor.extract_slice %c[0] [4] [5] {target} : tensor<16xf32> to tensor<4xf32>
  return
}

func.func @dynamic_row(%a: tensor<4x?xf32>, %i: index) {
  // expected-note @below {{this collapses 4x? into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  // expected-note @below {{rows have a dynamic number of elements and the slice takes 3 at any offset, so it can span two rows}}
  %s = tensor.extract_slice %c[%i] [3] [1] {target} : tensor<?xf32> to tensor<3xf32>
  return
}

func.func @wraps(%a: tensor<4x6xf32>, %i: index) {
  %c6 = arith.constant 6 : index
  // expected-note @below {{this product may wrap, so it proves only a multiple of a power of two}}
  %o = arith.muli %i, %c6 : index
  // expected-note @below {{this collapses 4x6 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  // expected-note @below {{rows have 6 elements and the slice takes 6 at multiples of 2, so it can span two rows}}
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<24xf32> to tensor<6xf32>
  return
}

func.func @bad_step(%a: tensor<4x6xf32>) {
  // expected-note @below {{this collapses 4x6 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  // expected-note @below {{the offset comes from this loop; a step of 3 or 6 would fit}}
  affine.for %i = 0 to 24 step 4 {
    %n = affine.min affine_map<(d0) -> (24 - d0, 4)>(%i)
    // expected-note @below {{rows have 6 elements and the slice takes 4 at multiples of 4, so it can span two rows}}
    %s = tensor.extract_slice %c[%i] [%n] [1] {target} : tensor<24xf32> to tensor<?xf32>
  }
  return
}

func.func @bad_start(%a: tensor<3x8xf32>) {
  // expected-note @below {{this collapses 3x8 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<3x8xf32> into tensor<24xf32>
  // expected-note @below {{the offset comes from this loop; a step of 2 would fit}}
  affine.for %i = 2 to 22 step 4 {
    %n = affine.min affine_map<(d0) -> (22 - d0, 4)>(%i)
    // expected-note @below {{rows have 8 elements and the slice takes 4 at 2 plus multiples of 4, so it can span two rows}}
    %s = tensor.extract_slice %c[%i] [%n] [1] {target} : tensor<24xf32> to tensor<?xf32>
  }
  return
}

func.func @bad_end(%a: tensor<6x4xf32>) {
  // expected-note @below {{this collapses 6x4 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  // expected-note @below {{the offset comes from this loop; a step of 4 would fit}}
  affine.for %i = 0 to 22 step 8 {
    %n = affine.min affine_map<(d0) -> (22 - d0, 8)>(%i)
    // expected-note @below {{rows have 4 elements and the slice takes 6 to 8 at multiples of 8, so it can take part of a row along with other rows}}
    %s = tensor.extract_slice %c[%i] [%n] [1] {target} : tensor<24xf32> to tensor<?xf32>
  }
  return
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    // expected-error @below {{cannot bubble up 8 of 8 targets}}
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

func.func @gaps(%a: tensor<20xf32>) {
  // expected-note @below {{this expands dim 0 into 4x5}}
  %e = tensor.expand_shape %a [[0, 1]] output_shape [4, 5] : tensor<20xf32> into tensor<4x5xf32>
  // expected-note @below {{the slice takes 2 of the 4 in dim 0 and 3 of the 5 in dim 1, so its elements need not be evenly spaced in the source}}
  %s = tensor.extract_slice %e[1, 0] [2, 3] [1, 1] {target} : tensor<4x5xf32> to tensor<2x3xf32>
  return
}

func.func @no_reshape(%a: tensor<20xf32>) {
  // expected-note @below {{the slice reads a block argument}}
  %s = tensor.extract_slice %a[0] [2] [1] {target} : tensor<20xf32> to tensor<2xf32>
  // expected-note @+2 {{the target is a tensor.empty, not a tensor.extract_slice}}
  // expected-note @below {{this is what it reads}}
  %e = tensor.empty() {target} : tensor<20xf32>
  // expected-note @below {{the slice reads a tensor.empty, not a tensor.collapse_shape or tensor.expand_shape}}
  %t = tensor.extract_slice %e[0] [2] [1] {target} : tensor<20xf32> to tensor<2xf32>
  return
}

func.func @impossible(%huge: tensor<?x4294967296x4294967296xf32>, %none: tensor<?x0xf32>, %one: tensor<f32>, %n: index) {
  // expected-note @below {{the group belongs to this reshape}}
  %c = tensor.collapse_shape %huge [[0, 1, 2]] : tensor<?x4294967296x4294967296xf32> into tensor<?xf32>
  // expected-note @below {{a size or dim of group 0 is negative, or their product does not fit an index}}
  %s = tensor.extract_slice %c[%n] [1] [1] {target} : tensor<?xf32> to tensor<1xf32>
  // expected-note @below {{this collapses a dim of size 0}}
  %d = tensor.collapse_shape %none [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  // expected-note @below {{the slice takes 2 from dim 0, which has no elements}}
  %t = tensor.extract_slice %d[0] [2] [1] {target} : tensor<?xf32> to tensor<2xf32>
  // expected-note @below {{this expands a tensor of rank 0}}
  %e = tensor.expand_shape %one [] output_shape [1] : tensor<f32> into tensor<1xf32>
  // expected-note @below {{the slice may not take exactly one element}}
  %u = tensor.extract_slice %e[0] [%n] [1] {target} : tensor<1xf32> to tensor<?xf32>
  return
}

// The loop changes the length of its tensor, so that proves nothing.
func.func @shrinking(%a: tensor<?x6xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  // expected-note @below {{this collapses ?x6 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  affine.for %i = 0 to 2 iter_args(%t = %c) -> tensor<?xf32> {
    %length = tensor.dim %t, %c0 : tensor<?xf32>
    // expected-note @below {{rows have 6 elements and the slice takes a dynamic number at offset 0}}
    %s = tensor.extract_slice %c[0] [%length] [1] {target} : tensor<?xf32> to tensor<?xf32>
    %less = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
    affine.yield %less : tensor<?xf32>
  }
  return
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    // expected-error @below {{cannot bubble up 8 of 8 targets}}
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

func.func @narrow_product(%a: tensor<?x6xf32>, %i: i32) {
  %c6 = arith.constant 6 : i32
  // expected-note @below {{this product may wrap}}
  %narrow = arith.muli %i, %c6 : i32
  %o = arith.index_cast %narrow : i32 to index
  // expected-note @below {{this collapses ?x6 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  // expected-note @below {{the slice takes 6 at multiples of 2}}
  %s = tensor.extract_slice %c[%o] [6] [1] {target} : tensor<?xf32> to tensor<6xf32>
  return
}

// Nothing bounds the row's number.
func.func @any_row(%a: tensor<?x?xf32>, %i: index) {
  %c1 = arith.constant 1 : index
  %row = tensor.dim %a, %c1 : tensor<?x?xf32>
  // expected-note @below {{this product may wrap}}
  %o = arith.muli %i, %row : index
  // expected-note @below {{this collapses ?x? into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // expected-note @below {{so it can span two rows}}
  %s = tensor.extract_slice %c[%o] [%row] [1] {target} : tensor<?xf32> to tensor<?xf32>
  return
}

func.func @dynamic_gaps(%a: tensor<?xf32>, %rows: index, %row: index) {
  // expected-note @below {{this expands dim 0 into ?x?}}
  %e = tensor.expand_shape %a [[0, 1]] output_shape [%rows, %row] : tensor<?xf32> into tensor<?x?xf32>
  // expected-note @below {{the slice takes 2 from dim 0 and 3 from dim 1, so}}
  %s = tensor.extract_slice %e[0, 0] [2, 3] [1, 1] {target} : tensor<?x?xf32> to tensor<2x3xf32>
  return
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    // expected-error @below {{cannot bubble up 3 of 3 targets}}
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}

// -----

// The last thread starts beyond the end.
func.func @idle_thread(%a: tensor<7x2xf32>) {
  // expected-note @below {{this collapses 7x2 into dim 0}}
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<7x2xf32> into tensor<14xf32>
  // expected-note @below {{a tile size of 2 or 4 would fit}}
  scf.forall (%thread) in (6) {
    %o = affine.apply affine_map<(d0) -> (d0 * 3)>(%thread)
    %left = affine.min affine_map<(d0) -> (14 - d0 * 3, 3)>(%thread)
    %n = affine.max affine_map<(d0) -> (d0, 0)>(%left)
    // expected-note @below {{the slice takes up to 3 at multiples of 3}}
    %s = tensor.extract_slice %c[%o] [%n] [1] {target} : tensor<14xf32> to tensor<?xf32>
  }
  return
}

!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !any) {
    %slices = transform.structured.match attributes {target} in %root : (!any) -> !any
    // expected-error @below {{cannot bubble up tensor.extract_slice}}
    %r:2 = transform.scalpel.bubble_up_extract_slice %slices : (!any) -> (!any, !any)
    transform.yield
  }
}
