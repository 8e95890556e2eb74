find_program(SCALPEL_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# The scripts in utils/ find MLIR's tools and runtime libraries here.
file(CREATE_LINK "${MLIR_INSTALL_PREFIX}" "${PROJECT_BINARY_DIR}/llvm" SYMBOLIC)

add_subdirectory(../examples/downstream downstream)
scalpel_set_options(meter-opt)

add_custom_target(check-scalpel
  COMMAND "${SCALPEL_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS meter-opt scalpel-opt scalpel-lsp-server ScalpelPlugin
  USES_TERMINAL VERBATIM)
