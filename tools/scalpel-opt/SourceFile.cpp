//===- SourceFile.cpp - Reads a payload or a script -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceFile.h"

#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

Expected<std::unique_ptr<MemoryBuffer>>
mlir::scalpel::readSourceFile(StringRef path) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return createStringError("cannot read '" + path +
                             "': " + file.getError().message());
  StringRef text = (*file)->getBuffer();
  if (hasUTF16ByteOrderMark({text.data(), text.size()}))
    return createStringError("cannot read '" + path +
                             "': it is UTF-16; save it as UTF-8");
  if (text.consume_front("\xEF\xBB\xBF"))
    return MemoryBuffer::getMemBufferCopy(text, (*file)->getBufferIdentifier());
  return std::move(*file);
}
