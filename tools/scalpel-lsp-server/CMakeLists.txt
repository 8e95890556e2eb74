# An editor starts it once, so it can afford the shared libraries.
add_executable(scalpel-lsp-server scalpel-lsp-server.cpp)
scalpel_set_options(scalpel-lsp-server)
target_link_libraries(scalpel-lsp-server PRIVATE
  Scalpel MLIR LLVM)
