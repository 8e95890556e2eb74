// The pass names the op that is sampled, and the script turns every op that is still generic into scalars.
// Run it with: meter-opt sampled.mlir --name-sampled-ops --transform-interpreter

// CHECK-LABEL: func.func @kernel
// CHECK: %[[WAVE:.*]] = linalg.exp
// CHECK: "meter.sample"(%[[WAVE]])
// CHECK: math.sqrt %{{.*}} : f32
// CHECK-NOT: linalg.yield
#each = affine_map<(i) -> (i)>
#point = affine_map<() -> ()>
func.func @kernel(%v: tensor<8xf32>, %s: tensor<f32>) -> tensor<f32> {
  %wave = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%v : tensor<8xf32>) outs(%v : tensor<8xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.exp %x : f32
    linalg.yield %y : f32
  } -> tensor<8xf32>
  "meter.sample"(%wave) : (tensor<8xf32>) -> ()
  %root = linalg.generic {indexing_maps = [#point, #point], iterator_types = []}
      ins(%s : tensor<f32>) outs(%s : tensor<f32>) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.sqrt %x : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %root : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.scalpel.find %root {op = "linalg.generic"} : (!transform.any_op) -> !transform.any_op
    transform.scalpel.detensorize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
