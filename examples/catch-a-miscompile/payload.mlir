// Attention scores as a frontend writes them: queries times transposed keys. Both are square, so no shape shows it.
!matrix = tensor<4x4xf32>
func.func @kernel(%q: !matrix, %k: !matrix, %sum: !matrix) -> !matrix {
  %scores = linalg.generic {
    indexing_maps = [affine_map<(i, j, d) -> (i, d)>, affine_map<(i, j, d) -> (j, d)>, affine_map<(i, j, d) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%q, %k : !matrix, !matrix) outs(%sum : !matrix) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %product = arith.mulf %a, %b : f32
    %more = arith.addf %c, %product : f32
    linalg.yield %more : f32
  } -> !matrix
  return %scores : !matrix
}
