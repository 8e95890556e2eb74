// C += A * B, on tensors that stand for the caller's buffers.
// args: _; _; _
!buffer = memref<256x256xf32>
!matrix = tensor<256x256xf32>
func.func @kernel(%a_buffer: !buffer, %b_buffer: !buffer, %c_buffer: !buffer) {
  %a = bufferization.to_tensor %a_buffer restrict : !buffer to !matrix
  %b = bufferization.to_tensor %b_buffer restrict : !buffer to !matrix
  %c = bufferization.to_tensor %c_buffer restrict writable : !buffer to !matrix
  %product = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) -> !matrix
  bufferization.materialize_in_destination %product in writable %c_buffer : (!matrix, !buffer) -> ()
  return
}
