cmake_minimum_required(VERSION 3.25)

# MLIR is built by clang, and the precompiled header pays most there.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(SCALPEL_CLANG clang-22)
  find_program(SCALPEL_CLANGXX clang++-22)
  if(SCALPEL_CLANG AND SCALPEL_CLANGXX)
    set(CMAKE_C_COMPILER "${SCALPEL_CLANG}")
    set(CMAKE_CXX_COMPILER "${SCALPEL_CLANGXX}")
  endif()
endif()

project(Scalpel VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Rewrite ops for MLIR's Transform dialect")

option(SCALPEL_BUILD_TOOLS "Build the tools, the plugin and the tests"
  ${PROJECT_IS_TOP_LEVEL})
option(SCALPEL_STATIC_TOOLS "Link the tools against MLIR's archives" ON)
option(SCALPEL_SANITIZE "Build with ASan and UBSan" OFF)

include(cmake/FindMLIR22.cmake)
include(cmake/CompileOptions.cmake)
include(cmake/TableGen.cmake)

add_subdirectory(lib)
add_subdirectory(include/scalpel/TransformOps)

if(SCALPEL_BUILD_TOOLS)
  include(cmake/LinkMLIR.cmake)
  add_subdirectory(tools)
  add_subdirectory(test)
  include(cmake/Install.cmake)
endif()
