add_library(ScalpelPlugin MODULE Plugin.cpp)
scalpel_set_options(ScalpelPlugin)
set_target_properties(ScalpelPlugin PROPERTIES PREFIX "")
target_compile_definitions(ScalpelPlugin PRIVATE
  SCALPEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(ScalpelPlugin PRIVATE Scalpel MLIR LLVM)
if(NOT SCALPEL_SANITIZE)
  # An undefined symbol is then a link error, not a failure to load.
  target_link_options(ScalpelPlugin PRIVATE LINKER:-z,defs)
endif()
