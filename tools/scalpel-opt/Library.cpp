//===- Library.cpp - The bundled named sequences --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library.h"

using namespace mlir::scalpel;

llvm::ArrayRef<LibraryFile> mlir::scalpel::getLibrary() {
  static const LibraryFile files[] = {
#include "Library.inc"
  };
  return files;
}
