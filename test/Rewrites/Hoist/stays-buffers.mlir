// Each pair here has to stay, and a remark says why.
// RUN: scalpel-opt %s --script=%S/Inputs/hoist.mlir --remarks-filter-missed=scalpel --verify-diagnostics -o %t
// RUN: scalpel-opt %s | diff - %t

!b = memref<16xi32>

memref.global "private" @global : !b
func.func private @opaque()
func.func private @keep(!b)
func.func private @fetch() -> !b

func.func @two_arguments(%a: !b, %b: !b, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this memref.store may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    memref.store %v, %b[%c0] : !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @argument_and_global(%a: !b, %n: index) {
  %b = memref.get_global @global : !b
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this memref.store may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    memref.store %v, %b[%c0] : !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @select(%b: !b, %which: i1, %n: index) {
  %a = memref.alloc() : !b
  %either = arith.select %which, %a, %b : !b
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this memref.store may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    memref.store %v, %either[%c0] : !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @subview(%a: !b {llvm.noalias}, %n: index) {
  %tail = memref.subview %a[1] [15] [1] : !b to memref<15xi32, strided<[1], offset: 1>>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this vector.store writes offsets [1] sizes [2]}}
    %v = memref.load %a[%c1] : !b
    %w = vector.broadcast %v : i32 to vector<2xi32>
    vector.store %w, %tail[%c0] : memref<15xi32, strided<[1], offset: 1>>, vector<2xi32>
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @reshaped(%a: !b {llvm.noalias}, %n: index) {
  %square = memref.expand_shape %a [[0, 1]] output_shape [4, 4] : !b into memref<4x4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this memref.store may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    memref.store %v, %square[%c0, %i] : memref<4x4xi32>
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @copy(%a: !b {llvm.noalias}, %b: !b, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this memref.copy reads offsets [0] sizes [16]}}
    %v = memref.load %a[%c1] : !b
    memref.copy %a, %b : !b to !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @call(%a: !b, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this func.call may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    func.call @opaque() : () -> ()
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @escaped(%n: index) {
  %a = memref.alloc() : !b
  func.call @keep(%a) : (!b) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this func.call may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    func.call @opaque() : () -> ()
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

func.func @returned(%a: !b, %n: index) {
  %b = func.call @fetch() : () -> !b
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this memref.store may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    memref.store %v, %b[%c0] : !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

// The transfer starts before the loop, and may end in it.
func.func @transfer_under_way(%from: !b, %n: index) {
  %a = memref.alloc() : !b
  %tag = memref.alloc() : memref<i32>
  memref.dma_start %from[%n], %a[%n], %n, %tag[] : !b, !b, memref<i32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this memref.dma_wait may reach the same buffer}}
    %v = memref.load %a[%c1] : !b
    memref.dma_wait %tag[], %n : memref<i32>
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : !b
  } {target}
  return
}

// Other threads may see what lies in another memory space.
func.func @workgroup_memory(%n: index) {
  %a = memref.alloc() : memref<16xi32, 3>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this gpu.barrier may reach the same buffer}}
    %v = memref.load %a[%c1] : memref<16xi32, 3>
    gpu.barrier
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : memref<16xi32, 3>
  } {target}
  return
}

func.func @shared_addresses(%a: memref<16xi32, strided<[0]>>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{may share an address}}
    %v = memref.load %a[%c1] : memref<16xi32, strided<[0]>>
    memref.store %v, %a[%c0] : memref<16xi32, strided<[0]>>
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%c1] : memref<16xi32, strided<[0]>>
  } {target}
  return
}

// The read gives padding from the view's end on, and the write goes past that.
func.func @ends_with_its_view(%a: !b, %pad: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %head = memref.subview %a[0] [3] [1] : !b to memref<3xi32, strided<[1]>>
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @below {{this pair stays: it may run past the end of its view}}
    %v = vector.transfer_read %head[%c0], %pad : memref<3xi32, strided<[1]>>, vector<4xi32>
    %u = arith.addi %v, %v : vector<4xi32>
    vector.transfer_write %u, %a[%c0] : vector<4xi32>, !b
  } {target}
  return
}

// Where the second branch is taken, the offset may lie beyond the view.
func.func @beyond_the_view(%a: !b, %o: index, %short: i1, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %head = memref.subview %a[0] [3] [1] : !b to memref<3xi32, strided<[1]>>
  scf.for %i = %c0 to %n step %c1 {
    %v = scf.if %short -> i32 {
      // expected-remark @below {{this pair stays: it is not proven to lie within its view}}
      %x = memref.load %head[%o] : memref<3xi32, strided<[1]>>
      scf.yield %x : i32
    } else {
      %x = memref.load %a[%o] : !b
      scf.yield %x : i32
    }
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%o] : !b
  } {target}
  return
}

func.func private @clear_global() {
  %zero = arith.constant 0 : i32
  %b = memref.get_global @global : !b
  affine.store %zero, %b[1] : !b
  return
}

func.func private @peek(%b: !b {llvm.noalias}) -> i32 {
  %v = affine.load %b[1] : !b
  return %v : i32
}

func.func private @pass_on(%b: !b) -> i32 {
  %v = func.call @peek(%b) : (!b) -> i32
  return %v : i32
}

func.func @callees(%a: !b, %b: !b {llvm.noalias}) {
  affine.for %i = 0 to 4 {
    // expected-remark @below {{this func.call may reach the same buffer}}
    %v = affine.load %a[1] : !b
    // expected-remark @below {{this func.call may reach the same buffer}}
    %w = affine.load %b[1] : !b
    func.call @clear_global() : () -> ()
    %x = func.call @pass_on(%b) : (!b) -> i32
    %u = arith.addi %w, %x : i32
    affine.store %v, %a[1] : !b
    affine.store %u, %b[1] : !b
  } {target}
  return
}

func.func @offsets_take_turns(%a: !b, %first: index, %second: index, %n: index) {
  %r:2 = affine.for %i = 0 to %n iter_args(%o = %first, %p = %second) -> (index, index) {
    // expected-remark @below {{it depends on value #0 of those that this loop carries}}
    %v = memref.load %a[%o] : !b
    %u = arith.addi %v, %v : i32
    memref.store %u, %a[%o] : !b
    affine.yield %p, %o : index, index
  } {target}
  return
}
