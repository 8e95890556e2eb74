//===- Library.h - The bundled named sequences ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_LIBRARY_H
#define SCALPEL_TOOLS_SCALPEL_OPT_LIBRARY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::scalpel {

/// A file of transform-scripts/. It defines the sequence that it is named for
/// and that one's helpers, and includes no other file's.
struct LibraryFile {
  llvm::StringRef name;
  llvm::StringRef path;
  llvm::StringRef text;
};

llvm::ArrayRef<LibraryFile> getLibrary();

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_LIBRARY_H
