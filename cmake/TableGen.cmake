# Runs mlir-tblgen with `flags` on `source`, to make `output` in the current
# binary folder.
function(scalpel_tablegen source output)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${output}")
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE mlir_includes)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${MLIR_TABLEGEN_EXE}" ${ARGN} ${mlir_includes}
      "-I${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
      --write-if-changed -o "${output}"
    DEPENDS ${SCALPEL_TABLEGEN_SOURCES}
    VERBATIM)
endfunction()

file(GLOB_RECURSE SCALPEL_TABLEGEN_SOURCES CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/include/*.td")
