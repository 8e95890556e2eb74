# The script library is compiled in, so the tool finds it wherever it runs.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/transform-scripts/*.mlir")
set(entries "")
foreach(script IN LISTS scripts)
  set_property(DIRECTORY APPEND PROPERTY
    CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${script}")
  file(READ "${PROJECT_SOURCE_DIR}/${script}" text)
  get_filename_component(name "${script}" NAME_WE)
  string(APPEND entries "{\"${name}\", \"${script}\", R\"mlir(${text})mlir\"},\n")
endforeach()
file(CONFIGURE OUTPUT Library.inc CONTENT "@entries@" @ONLY)

add_executable(scalpel-opt
  Library.cpp
  PrependPass.cpp
  Script.cpp
  ScriptPass.cpp
  SourceFile.cpp
  Suggest.cpp
  SuggestedScript.cpp
  Trace.cpp
  UnifiedDiff.cpp
  VerifyOnce.cpp
  scalpel-opt.cpp
)
scalpel_set_options(scalpel-opt)
target_include_directories(scalpel-opt PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(scalpel-opt PRIVATE Scalpel)
scalpel_link_mlir(scalpel-opt)

# Parsing, verifying and printing spend a quarter of their time in malloc.
find_package(mimalloc QUIET)
if(mimalloc_FOUND AND NOT SCALPEL_SANITIZE)
  target_link_libraries(scalpel-opt PRIVATE mimalloc)
  target_sources(scalpel-opt PRIVATE HugePages.cpp)
endif()
