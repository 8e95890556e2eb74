!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Lowers a module to the LLVM dialect, for mlir-runner or mlir-translate. Yields the module.
  transform.named_sequence @lower_to_llvm(%root: !any {transform.consumed}) -> !any {
    // These two passes run on functions.
    %functions = transform.structured.match ops{["func.func"]} in %root : (!any) -> !any
    %unmasked = transform.apply_registered_pass "lower-vector-mask" to %functions : (!any) -> !any
    %reduced = transform.apply_registered_pass "lower-vector-multi-reduction" to %unmasked : (!any) -> !any

    // Tensors become buffers. Nothing is freed, since buffer deallocation rejects loops of branches.
    %0 = transform.apply_registered_pass "convert-elementwise-to-linalg" to %root : (!any) -> !any
    %1 = transform.apply_registered_pass "eliminate-empty-tensors" to %0 : (!any) -> !any
    %2 = transform.apply_registered_pass "one-shot-bufferize" with options = {
      "bufferize-function-boundaries" = true,
      "allow-return-allocs-from-loops" = true,
      "function-boundary-type-conversion" = "identity-layout-map"
    } to %1 : (!any) -> !any
    %3 = transform.apply_registered_pass "canonicalize" to %2 : (!any) -> !any

    // Structured ops become loops, and loops become branches.
    %4 = transform.apply_registered_pass "convert-linalg-to-loops" to %3 : (!any) -> !any
    %5 = transform.apply_registered_pass "scf-forall-to-for" to %4 : (!any) -> !any
    %6 = transform.apply_registered_pass "convert-vector-to-scf" to %5 : (!any) -> !any
    %7 = transform.apply_registered_pass "expand-strided-metadata" to %6 : (!any) -> !any
    %8 = transform.apply_registered_pass "lower-affine" to %7 : (!any) -> !any
    %9 = transform.apply_registered_pass "convert-scf-to-cf" to %8 : (!any) -> !any

    // What is left maps to LLVM op by op.
    %10 = transform.apply_registered_pass "convert-complex-to-standard" to %9 : (!any) -> !any
    %11 = transform.apply_registered_pass "arith-expand" to %10 : (!any) -> !any
    %12 = transform.apply_registered_pass "convert-vector-to-llvm" to %11 : (!any) -> !any
    %13 = transform.apply_registered_pass "convert-math-to-llvm" to %12 : (!any) -> !any
    %14 = transform.apply_registered_pass "convert-math-to-libm" to %13 : (!any) -> !any
    %15 = transform.apply_registered_pass "convert-to-llvm" to %14 : (!any) -> !any
    %16 = transform.apply_registered_pass "reconcile-unrealized-casts" to %15 : (!any) -> !any
    transform.yield %16 : !any
  }
}
