# A project that adds Scalpel's ops to an opt tool of its own. Configure it with
#   -DCMAKE_PREFIX_PATH=PREFIX    for an installed Scalpel, or
#   -DSCALPEL_GIT_URL=URL         to fetch Scalpel and build it along.
cmake_minimum_required(VERSION 3.25)
project(Meter LANGUAGES C CXX)

if(SCALPEL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Scalpel GIT_REPOSITORY "${SCALPEL_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Scalpel)
elseif(NOT TARGET Scalpel::Scalpel)
  find_package(Scalpel REQUIRED)
endif()
find_package(MLIR REQUIRED CONFIG)

add_executable(meter-opt meter-opt.cpp)
target_link_libraries(meter-opt PRIVATE Scalpel::Scalpel MLIR LLVM)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(meter-opt PRIVATE -fno-rtti)
endif()
