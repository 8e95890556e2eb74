# Finds MLIR 22, at MLIR_DIR or where Debian installs it.

find_package(MLIR QUIET CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "Scalpel needs MLIR 22. Install libmlir-22-dev, "
    "mlir-22-tools and llvm-22-dev, or set MLIR_DIR to the folder that holds "
    "MLIRConfig.cmake.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "Scalpel needs MLIR 22, but ${MLIR_DIR} is version "
    "${LLVM_PACKAGE_VERSION}. Set MLIR_DIR to an MLIR 22.")
endif()
