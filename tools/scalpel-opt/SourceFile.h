//===- SourceFile.h - Reads a payload or a script -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TOOLS_SCALPEL_OPT_SOURCEFILE_H
#define SCALPEL_TOOLS_SCALPEL_OPT_SOURCEFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::scalpel {

/// The contents of `path`, or of standard input for "-", without the byte order
/// mark that some editors write. The error names the file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readSourceFile(llvm::StringRef path);

} // namespace mlir::scalpel

#endif // SCALPEL_TOOLS_SCALPEL_OPT_SOURCEFILE_H
