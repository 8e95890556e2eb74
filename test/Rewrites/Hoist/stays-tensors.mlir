// Each pair here has to stay, and a remark says why.
// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir --remarks-filter-missed=scalpel --verify-diagnostics -o %t
// RUN: scalpel-opt %s | diff - %t

!t = tensor<16xi32>
!s = tensor<4xi32>
!v = vector<4xi32>

func.func @overlap(%t: !t, %o: index, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = affine.apply affine_map<()[o] -> (o + 3)>()[%o]
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    // expected-remark-re @below {{this pair stays: its elements (offsets [a] sizes [4]) may meet another access; {{.*}}: this tensor.extract_slice reads offsets [a + 3] sizes [4]}}
    %x = tensor.extract_slice %a[%o] [4] [1] : !t to !s
    // expected-remark-re @below {{this read stays: {{.*}}: this tensor.insert_slice writes offsets [a] sizes [4]}}
    %y = tensor.extract_slice %a[%p] [4] [1] : !t to !s
    %z = arith.addi %x, %y : !s
    %b = tensor.insert_slice %z into %a[%o] [4] [1] : !s into !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

func.func @strides_meet(%t: !t, %y: !s, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    // expected-remark @below {{this tensor.insert_slice writes offsets [1] sizes [4] strides [3]}}
    %x = tensor.extract_slice %a[0] [4] [2] : !t to !s
    %b = tensor.insert_slice %y into %a[0] [4] [2] : !s into !t
    %c = tensor.insert_slice %x into %b[1] [4] [3] : !s into !t
    scf.yield %c : !t
  } {target}
  return %r : !t
}

func.func @moves(%t: !t, %x: i32, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    // expected-remark-re @below {{changes from one iteration to the next; {{.*}}: it depends on the induction variable}}
    %v = tensor.extract %a[%i] : !t
    %u = arith.addi %v, %x : i32
    %b = tensor.insert %u into %a[%i] : !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

func.func @read_whole(%t: !t, %x: i32, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %sums = %t) -> (!t, !t) {
    // expected-remark @below {{this arith.addi reads the whole value}}
    %v = tensor.extract %a[%c0] : !t
    %u = arith.addi %v, %x : i32
    %b = tensor.insert %u into %a[%c0] : !t
    %next = arith.addi %sums, %b : !t
    scf.yield %b, %next : !t, !t
  } {target}
  return %r#1 : !t
}

func.func @swapped(%t: !t, %other: !t, %x: i32, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %spare = %other) -> (!t, !t) {
    // expected-remark-re @below {{its tensor is replaced as a whole{{.*}}: this passes another tensor on in its place}}
    %v = tensor.extract %a[%c0] : !t
    %u = arith.addi %v, %x : i32
    %b = tensor.insert %u into %a[%c0] : !t
    scf.yield %spare, %b : !t, !t
  } {target}
  return %r#0 : !t
}

func.func @other_mask(%t: !t, %pad: i32, %p: vector<4xi1>, %q: vector<4xi1>, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    // expected-remark @below {{this vector.transfer_write writes them under another mask}}
    %v = vector.transfer_read %a[%c0], %pad, %p : !t, !v
    %b = vector.transfer_write %v, %a[%c0], %q : !v, !t
    scf.yield %b : !t
  } {target}
  return %r : !t
}

func.func @other_map(%t: tensor<2x2xi32>, %pad: i32, %n: index) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<2x2xi32> {
    // expected-remark @below {{this vector.transfer_write writes them with another permutation map}}
    %v = vector.transfer_read %a[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
      : tensor<2x2xi32>, vector<2x2xi32>
    %b = vector.transfer_write %v, %a[%c0, %c0] : vector<2x2xi32>, tensor<2x2xi32>
    scf.yield %b : tensor<2x2xi32>
  } {target}
  return %r : tensor<2x2xi32>
}

func.func @inner_loop_writes(%t: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> !t {
    // expected-remark @below {{this tensor.insert writes offsets [a] sizes [1], inside scf.for}}
    %v = tensor.extract %a[%c1] : !t
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> !t {
      %u = arith.addi %v, %v : i32
      %c = tensor.insert %u into %b[%j] : !t
      scf.yield %c : !t
    }
    scf.yield %s : !t
  } {target}
  return %r : !t
}

func.func @may_never_run(%t: !t, %o: index, %when: index, %x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %x) -> i32 {
    %now = arith.cmpi eq, %i, %when : index
    %next = scf.if %now -> i32 {
      // expected-remark-re @below {{it is not proven to be in bounds, and it may never run; {{.*}}: this scf.if may skip it}}
      %v = tensor.extract %t[%o] : !t
      scf.yield %v : i32
    } else {
      scf.yield %last : i32
    }
    scf.yield %next : i32
  } {target}
  return %r : i32
}
