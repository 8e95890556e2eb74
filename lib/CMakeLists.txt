# The library links nothing, so that each executable chooses between MLIR's
# archives and libMLIR.so.
add_library(Scalpel STATIC)
add_library(Scalpel::Scalpel ALIAS Scalpel)
scalpel_set_options(Scalpel)
target_compile_features(Scalpel PUBLIC cxx_std_17)
target_include_directories(Scalpel PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_include_directories(Scalpel SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_precompile_headers(Scalpel PRIVATE
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Transform/IR/TransformOps.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/IR/PatternMatch.h>
  <mlir/Pass/PassManager.h>
  <llvm/Support/FormatVariadic.h>)

add_subdirectory(Analysis)
add_subdirectory(Equivalence)
add_subdirectory(Rewrites)
add_subdirectory(TransformOps)
