# Links an executable against MLIR.

function(scalpel_link_mlir target)
  if(NOT SCALPEL_STATIC_TOOLS)
    target_link_libraries(${target} PRIVATE MLIR LLVM)
    return()
  endif()

  # With no shared library to bind and nothing to relocate, a tool starts four
  # times as fast. The archives go by path, because Debian's targets for them
  # pull in libLLVM.so.
  file(GLOB archives
    "${MLIR_INSTALL_PREFIX}/lib/libMLIR*.a" "${LLVM_LIBRARY_DIR}/libLLVM*.a")
  list(FILTER archives EXCLUDE REGEX "lib[A-Za-z]*(Test|CAPI|MlirOptMain)[^/]*$")
  list(JOIN archives "," archives)
  find_package(Threads REQUIRED)
  target_link_libraries(${target} PRIVATE
    "$<LINK_GROUP:RESCAN,${archives}>" Threads::Threads ${CMAKE_DL_LIBS}
    $<$<BOOL:${LLVM_ENABLE_ZLIB}>:z> $<$<BOOL:${LLVM_ENABLE_ZSTD}>:zstd>)
  target_link_options(${target} PRIVATE -no-pie LINKER:--gc-sections)
  if(NOT SCALPEL_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
  # Static initializers then share a few pages, instead of faulting in hundreds.
  if(SCALPEL_HAVE_LLD)
    target_link_options(${target} PRIVATE LINKER:-z,keep-text-section-prefix)
  endif()
endfunction()
