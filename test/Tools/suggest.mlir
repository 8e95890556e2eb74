// RUN: scalpel-opt %s --suggest -o %t.script 2> %t.report
// RUN: FileCheck %s --check-prefix=REPORT < %t.report
// RUN: FileCheck %s --check-prefix=SCRIPT < %t.script
// RUN: scalpel-opt %s --script=%t.script -o %t.out
// RUN: FileCheck %s < %t.out
// RUN: %same-results %s %t.out

// A script that was suggested for piped input runs on the file, too.
// RUN: scalpel-opt --suggest < %s > %t.piped
// RUN: scalpel-opt %s --script=%t.piped | diff - %t.out

// With nothing to suggest, the script still runs.
// RUN: echo 'func.func private @f()' | scalpel-opt --suggest > %t.none
// RUN: echo 'func.func private @f()' | scalpel-opt --script=%t.none | FileCheck %s --check-prefix=NONE
// NONE: func.func private @f()

// REPORT: suggest.mlir:[[#@LINE+28]]:8: specialize applies: linalg.generic becomes linalg.exp
// REPORT: suggest.mlir:[[#@LINE+32]]:8: specialize declines: {{.*}}math.sin
// REPORT: categorize applies: linalg.generic becomes linalg.elementwise
// REPORT: bubble_up_extract_slice applies: tensor.extract_slice
// REPORT: bubble_up_extract_slice declines:
// REPORT: hoist_subsets applies: scf.for
// REPORT: detensorize applies: func.func
// REPORT: would apply: specialize 3, categorize 3, generalize 0, bubble_up_extract_slice 1, hoist_subsets 1, detensorize 1

// Names stay text, in a string and in a glob.
// SCRIPT: find %root {op = "linalg.generic", at = [
// SCRIPT-NEXT: "suggest.mlir:[[#@LINE+17]]:8",
// SCRIPT-NEXT: "a\22} \\ \C3\A9\0A:1:2:3"]}
// SCRIPT: find %root {op = "linalg.generic", named = "layer\\[3\\]\\*\22"}
// SCRIPT: transform.scalpel.specialize
// SCRIPT: find %root {op = "tensor.extract_slice"}
// SCRIPT-NOT: categorize

// CHECK-LABEL: @forms
// CHECK: linalg.exp
// CHECK: math.sin
// CHECK: linalg.abs
// CHECK: linalg.negf
#each = affine_map<(i) -> (i)>
#unary = {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
!row = tensor<4xf32>

func.func @forms(%a: !row) -> !row {
  %0 = linalg.generic #unary ins(%a : !row) outs(%a : !row) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.exp %x : f32
    linalg.yield %y : f32
  } -> !row
  %1 = linalg.generic #unary ins(%0 : !row) outs(%a : !row) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.sin %x : f32
    linalg.yield %y : f32
  } -> !row
  %2 = linalg.generic #unary ins(%1 : !row) outs(%a : !row) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> !row loc("some/a\"} \\ é\n:1":2:3)
  %3 = linalg.generic #unary ins(%2 : !row) outs(%a : !row) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> !row loc("layer[3]*\"")
  return %3 : !row
}

// CHECK-LABEL: @slices
// CHECK-DAG: tensor.extract_slice %arg0[1, 0] [1, 4]
// CHECK-DAG: tensor.extract_slice %{{.*}}[2] [4] [1]
func.func @slices(%m: tensor<2x4xf32>) -> (!row, !row) {
  %flat = tensor.collapse_shape %m [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %box = tensor.extract_slice %flat[4] [4] [1] : tensor<8xf32> to !row loc(unknown)
  %bent = tensor.extract_slice %flat[2] [4] [1] : tensor<8xf32> to !row
  return %box, %bent : !row, !row
}

// CHECK-LABEL: @loop
// CHECK: scf.for
// CHECK-NOT: tensor.
// CHECK: scf.yield {{.*}} f32
func.func @loop(%a: tensor<8xf32>, %s: tensor<f32>) -> (tensor<8xf32>, tensor<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %a, %p = %s) -> (tensor<8xf32>, tensor<f32>) {
    %x = tensor.extract_slice %t[1] [4] [1] : tensor<8xf32> to !row
    %y = arith.addf %x, %x : !row
    %u = tensor.insert_slice %y into %t[1] [4] [1] : !row into tensor<8xf32>
    %q = arith.mulf %p, %s : tensor<f32>
    scf.yield %u, %q : tensor<8xf32>, tensor<f32>
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<f32>
}
