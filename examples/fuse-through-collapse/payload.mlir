// Bias and relu on a batch of images, then a 1x1 convolution written as a matmul over their pixels. The collapse
// between the two keeps stock fusion out, so all 32 MB of activations are written to memory and read back.
// args: _; _; _; _
!images = tensor<16x64x128x64xf32>
!pixels = tensor<131072x64xf32>
!weights = tensor<64x16xf32>
!result = tensor<131072x16xf32>
#each = affine_map<(b, h, w, c) -> (b, h, w, c)>
#channel = affine_map<(b, h, w, c) -> (c)>
func.func @kernel(%x: !images, %bias: tensor<64xf32>, %weights: !weights, %out: !result) -> !result {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !images
  %active = linalg.generic {indexing_maps = [#each, #channel, #each],
                            iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%x, %bias : !images, tensor<64xf32>) outs(%empty : !images) {
  ^bb0(%value: f32, %shift: f32, %unused: f32):
    %sum = arith.addf %value, %shift : f32
    %relu = arith.maxnumf %sum, %zero : f32
    linalg.yield %relu : f32
  } -> !images
  %pixels = tensor.collapse_shape %active [[0, 1, 2], [3]] : !images into !pixels
  %result = linalg.matmul ins(%pixels, %weights : !pixels, !weights) outs(%out : !result) -> !result
  return %result : !result
}
