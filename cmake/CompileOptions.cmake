# How Scalpel's own targets are compiled and linked.

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld SCALPEL_HAVE_LLD)
find_program(SCALPEL_CCACHE ccache)

function(scalpel_set_options target)
  # No -fvisibility=hidden: with g++ it gives traits other TypeIDs than those
  # in libMLIR.so. With __DEPRECATED, libstdc++ 12 warns of its own stable_sort.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -U__DEPRECATED -fno-exceptions
    -fno-semantic-interposition -ffunction-sections -fdata-sections
    $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17
    CXX_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  if(SCALPEL_HAVE_LLD)
    target_link_options(${target} PRIVATE -fuse-ld=lld)
  endif()
  if(SCALPEL_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The sloppiness is what ccache needs to work with a precompiled header.
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
      "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      "${SCALPEL_CCACHE}")
  endif()
  if(SCALPEL_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr
      -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers})
    target_link_options(${target} PRIVATE ${sanitizers})
  endif()
endfunction()
