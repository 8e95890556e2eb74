// args: _; _; 1
func.func @tensors(%a: tensor<3x4xi32>, %b: tensor<2x4xi32>, %n: index)
    -> (tensor<5x4xi32>, tensor<?x7xi32>, tensor<2x2x3xi32>, tensor<3x4xi32>, tensor<?x4xf32>, tensor<3x4xi32>) {
  %joined = tensor.concat dim(0) %a, %b : (tensor<3x4xi32>, tensor<2x4xi32>) -> tensor<5x4xi32>
  %nine = arith.constant 9 : i32
  %padded = tensor.pad %a low[%n, 1] high[2, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : tensor<3x4xi32> to tensor<?x7xi32>
  %shape = arith.constant dense<[2, 2, 3]> : tensor<3xindex>
  %reshaped = tensor.reshape %a(%shape) : (tensor<3x4xi32>, tensor<3xindex>) -> tensor<2x2x3xi32>
  %column = tensor.extract_slice %b[0, %n] [2, 1] [1, 1] : tensor<2x4xi32> to tensor<2xi32>
  %inserted = tensor.insert_slice %column into %a[%n, 3] [1, 2] [1, -2] : tensor<2xi32> into tensor<3x4xi32>
  %half = arith.constant 0.5 : f32
  %splat = tensor.splat %half[%n] : tensor<?x4xf32>
  %one = tensor.insert %nine into %a[%n, %n] : tensor<3x4xi32>
  return %joined, %padded, %reshaped, %inserted, %splat, %one
    : tensor<5x4xi32>, tensor<?x7xi32>, tensor<2x2x3xi32>, tensor<3x4xi32>, tensor<?x4xf32>, tensor<3x4xi32>
}

// args: _; _; 1
func.func @views(%a: memref<4x6xi32>, %b: memref<6x4xi32>, %n: index) -> (i32, i32, index, index) {
  %t = memref.transpose %a (i, j) -> (j, i) : memref<4x6xi32> to memref<6x4xi32, strided<[1, 6]>>
  memref.copy %t, %b : memref<6x4xi32, strided<[1, 6]>> to memref<6x4xi32>
  %part = memref.subview %a[%n, %n] [2, 2] [2, 3] : memref<4x6xi32> to memref<2x2xi32, strided<[12, 3], offset: ?>>
  %x = memref.load %part[%n, %n] : memref<2x2xi32, strided<[12, 3], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %part
    : memref<2x2xi32, strided<[12, 3], offset: ?>> -> memref<i32>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [2], sizes: [3], strides: [5]
    : memref<i32> to memref<3xi32, strided<[5], offset: 2>>
  memref.store %x, %again[%n] : memref<3xi32, strided<[5], offset: 2>>
  %flat = memref.collapse_shape %b [[0, 1]] : memref<6x4xi32> into memref<24xi32>
  %deep = memref.expand_shape %flat [[0, 1]] output_shape [3, 8] : memref<24xi32> into memref<3x8xi32>
  %old = memref.atomic_rmw addi %x, %deep[%n, %n] : (i32, memref<3x8xi32>) -> i32
  %older = memref.generic_atomic_rmw %flat[%n] : memref<24xi32> {
  ^bb0(%current: i32):
    %square = arith.muli %current, %current : i32
    memref.atomic_yield %square : i32
  }
  return %x, %old, %offset, %strides#0 : i32, i32, index, index
}

// args: _; _; 0; 3
// args: _; _; 3; 2
// args: _; _; 4; 9
func.func @transfers(%a: tensor<4x5xi32>, %b: memref<4x5xi32>, %at: index, %n: index)
    -> (vector<2x4xi32>, vector<4x2xi32>, vector<3x2xi32>, tensor<4x5xi32>) {
  %pad = arith.constant 77 : i32
  %c1 = arith.constant 1 : index
  %mask = vector.create_mask %c1, %n : vector<2x4xi1>
  %padded = vector.transfer_read %a[%at, %at], %pad : tensor<4x5xi32>, vector<2x4xi32>
  %turned = vector.transfer_read %a[%c1, %at], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>}
    : tensor<4x5xi32>, vector<4x2xi32>
  %spread = vector.transfer_read %b[%c1, %at], %pad
    {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<4x5xi32>, vector<3x2xi32>
  vector.transfer_write %turned, %b[%at, %c1] {permutation_map = affine_map<(i, j) -> (j, i)>}
    : vector<4x2xi32>, memref<4x5xi32>
  %written = vector.mask %mask {
    vector.transfer_write %padded, %a[%c1, %at] : vector<2x4xi32>, tensor<4x5xi32>
  } : vector<2x4xi1> -> tensor<4x5xi32>
  return %padded, %turned, %spread, %written : vector<2x4xi32>, vector<4x2xi32>, vector<3x2xi32>, tensor<4x5xi32>
}

func.func @masked_accesses(%m: memref<16xi32>) -> (vector<4xi32>, vector<4xi32>, vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %offsets = arith.constant dense<[5, 99, 0, 2]> : vector<4xi32>
  %rest = vector.load %m[%c8] : memref<16xi32>, vector<4xi32>
  %x = vector.maskedload %m[%c1], %mask, %rest : memref<16xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %y = vector.expandload %m[%c1], %mask, %rest : memref<16xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %z = vector.gather %m[%c1][%offsets], %mask, %rest
    : memref<16xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.store %z, %m[%c1] : memref<16xi32>, vector<4xi32>
  vector.maskedstore %m[%c8], %mask, %y : memref<16xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %m[%c1], %mask, %x : memref<16xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %m[%c8][%offsets], %mask, %z : memref<16xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return %x, %y, %z : vector<4xi32>, vector<4xi32>, vector<4xi32>
}

// args: dense<[[1, -2, 3, 4], [50, 60, -70, 80]]>; dense<[7, 8, 9, -10]>; 1
func.func @lanes(%a: vector<2x4xi32>, %b: vector<4xi32>, %n: index) -> (vector<4x2xi32>, vector<3xi32>,
    vector<8xi32>, vector<2xi32>, vector<2x4xi32>, vector<8xi16>, vector<4xindex>, vector<4x2xi32>) {
  %turned = vector.transpose %a, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
  %row = vector.extract %a[1] : vector<4xi32> from vector<2x4xi32>
  %picked = vector.shuffle %row, %b [5, 0, 3] : vector<4xi32>, vector<4xi32>
  %woven = vector.interleave %row, %b : vector<4xi32> -> vector<8xi32>
  %even, %odd = vector.deinterleave %b : vector<4xi32> -> vector<2xi32>
  %lane = vector.extract %b[%n] : i32 from vector<4xi32>
  %block = vector.extract_strided_slice %a {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
    : vector<2x4xi32> to vector<2x2xi32>
  %wide = vector.broadcast %b : vector<4xi32> to vector<2x4xi32>
  %with = vector.insert %lane, %wide[1, 0] : i32 into vector<2x4xi32>
  %moved = vector.insert_strided_slice %block, %with {offsets = [0, 2], strides = [1, 1]}
    : vector<2x2xi32> into vector<2x4xi32>
  %halves = vector.bitcast %b : vector<4xi32> to vector<8xi16>
  %steps = vector.step : vector<4xindex>
  %cast = vector.shape_cast %a : vector<2x4xi32> to vector<4x2xi32>
  return %turned, %picked, %woven, %odd, %moved, %halves, %steps, %cast : vector<4x2xi32>, vector<3xi32>,
    vector<8xi32>, vector<2xi32>, vector<2x4xi32>, vector<8xi16>, vector<4xindex>, vector<4x2xi32>
}

// args: dense<[[1, -2, 3], [5, 6, -7]]>; dense<[7, 8, -9]>; dense<[100, 200]>
func.func @reductions(%a: vector<2x3xi32>, %b: vector<3xi32>, %c: vector<2xi32>)
    -> (vector<2xi32>, vector<2x3xi32>, vector<3xi32>, i32, i32) {
  %product = vector.contract {iterator_types = ["parallel", "reduction"], indexing_maps = [
      affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]}
    %a, %b, %c : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  %outer = vector.outerproduct %c, %b, %a {kind = #vector.kind<minsi>} : vector<2xi32>, vector<3xi32>
  %columns = vector.multi_reduction <mul>, %a, %b [0] : vector<2x3xi32> to vector<3xi32>
  %largest = vector.reduction <maxui>, %b : vector<3xi32> into i32
  %mask = vector.constant_mask [2] : vector<3xi1>
  %some = vector.mask %mask { vector.reduction <xor>, %b, %largest : vector<3xi32> into i32 } : vector<3xi1> -> i32
  return %product, %outer, %columns, %largest, %some : vector<2xi32>, vector<2x3xi32>, vector<3xi32>, i32, i32
}

// args: _; 0
// args: _; 5
func.func @loops(%m: memref<6x4xi32>, %n: index) -> (i32, index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 4 step 3 {
      affine.if affine_set<(i, j) : (i - j >= 0)>(%i, %j) {
        %x = affine.load %m[%i + 1, (%j + 5) mod 4] : memref<6x4xi32>
        affine.store %x, %m[%i floordiv 2, %j] : memref<6x4xi32>
      }
    }
  }
  %sum = scf.parallel (%i) = (%c0) to (%n) step (%c2) init (%one) -> i32 {
    %x = memref.load %m[%i, %c2] : memref<6x4xi32>
    scf.reduce(%x : i32) {
    ^bb0(%left: i32, %right: i32):
      %both = arith.addi %left, %right : i32
      scf.reduce.return %both : i32
    }
  }
  %least = affine.min affine_map<(n) -> (n * -3 + 7, (n - 4) ceildiv 3)>(%n)
  %case = scf.index_switch %n -> index
  case 5 { scf.yield %c2 : index }
  default { scf.yield %least : index }
  return %sum, %least, %case : i32, index, index
}
