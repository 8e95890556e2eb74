// Nothing that a payload does reaches the compiler.
// RUN: scalpel-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

func.func @endless(%x: f32) {
  cf.br ^again
^again:
  // expected-note @below {{in this cf.br}}
  cf.br ^again
}

func.func @asserts(%x: f32) {
  %false = arith.constant false
  // expected-note @below {{in this cf.assert}}
  cf.assert %false, "never"
  return
}

func.func @divides(%x: i32) -> i32 {
  %zero = arith.subi %x, %x : i32
  // expected-note @below {{in this arith.divui}}
  %r = arith.divui %x, %zero : i32
  return %r : i32
}

func.func @strays(%m: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %end = memref.dim %m, %c0 : memref<?xf32>
  // expected-note @below {{in this memref.store}}
  memref.store %x, %m[%end] : memref<?xf32>
  return
}

func.func @dangles() -> f32 {
  %m = memref.alloc() : memref<f32>
  memref.dealloc %m : memref<f32>
  // expected-note @below {{in this memref.load}}
  %x = memref.load %m[] : memref<f32>
  return %x : f32
}

func.func @allocates() {
  %one = arith.constant 1 : index
  cf.br ^again(%one : index)
^again(%size: index):
  // expected-note @below {{in this memref.alloc}}
  %m = memref.alloc(%size) : memref<?xf32>
  %more = arith.addi %size, %size : index
  cf.br ^again(%more : index)
}

func.func @recurses() {
  // expected-note @below {{in this func.call}}
  call @recurses() : () -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error-re @below {{@endless: no usable run {{.*}} does not finish within the time limit}}
    // expected-error-re @below {{@asserts: no usable run {{.*}} fails the assertion "never"}}
    // expected-error-re @below {{@divides: no usable run {{.*}} divides by zero}}
    // expected-error-re @below {{@strays: no usable run {{.*}} goes out of bounds}}
    // expected-error-re @below {{@dangles: no usable run {{.*}} uses a buffer after its deallocation}}
    // expected-error-re @below {{@allocates: no usable run {{.*}} exceeds the memory limit of 16 MiB}}
    // expected-error-re @below {{@recurses: no usable run {{.*}} nests calls too deeply}}
    transform.scalpel.check_equivalence %root {timeout = 2, memory_limit = 16} : !transform.any_op {}
    transform.yield
  }
}
