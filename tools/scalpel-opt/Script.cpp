//===- Script.cpp - Loads a script and links the library in ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Script.h"

#include "Library.h"
#include "SourceFile.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::scalpel;
using transform::NamedSequenceOp;

static OwningOpRef<ModuleOp>
parseUnverified(MLIRContext *context,
                std::unique_ptr<llvm::MemoryBuffer> text) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(text), SMLoc());
  return parseSourceFile<ModuleOp>(
      sources, ParserConfig(context, /*verifyAfterParse=*/false));
}

static OwningOpRef<ModuleOp> parseScript(MLIRContext *context, StringRef path) {
  if (path.empty())
    return ModuleOp::create(UnknownLoc::get(context));
  auto text = readSourceFile(path);
  if (text)
    return parseUnverified(context, std::move(*text));
  emitError(UnknownLoc::get(context)) << llvm::toString(text.takeError());
  return nullptr;
}

/// Gives `module` the library's sequence `name`, unless it defines its own.
static LogicalResult linkSequence(ModuleOp module, StringRef name) {
  ArrayRef<LibraryFile> library = getLibrary();
  const LibraryFile *file = llvm::find_if(
      library, [&](const LibraryFile &file) { return file.name == name; });
  if (file == library.end())
    return success();
  Operation *own = module.lookupSymbol(name);
  auto declaration = dyn_cast_if_present<NamedSequenceOp>(own);
  if (own && !(declaration && declaration.isExternal()))
    return success();

  OwningOpRef<ModuleOp> parsed =
      parseUnverified(module.getContext(),
                      llvm::MemoryBuffer::getMemBuffer(file->text, file->path));
  if (!parsed)
    return failure();
  module.getBody()->getOperations().splice(module.getBody()->end(),
                                           parsed->getBody()->getOperations());
  if (declaration)
    declaration.erase();
  return success();
}

/// Links in what `module` includes. It is not verified yet, so any part of an
/// op may be missing.
static LogicalResult linkIncludes(ModuleOp module) {
  SmallVector<std::pair<ModuleOp, StringRef>> wanted;
  module.walk([&](transform::IncludeOp include) {
    if (SymbolRefAttr callee = include.getTargetAttr())
      wanted.emplace_back(include->getParentOfType<ModuleOp>(),
                          callee.getRootReference());
  });
  return success(llvm::all_of(wanted, [](auto use) {
    return succeeded(linkSequence(use.first, use.second));
  }));
}

static SmallVector<NamedSequenceOp> getSequences(ModuleOp module) {
  SmallVector<NamedSequenceOp> sequences;
  module.walk([&](NamedSequenceOp sequence) {
    if (!sequence.isExternal() && sequence.getSymNameAttr())
      sequences.push_back(sequence);
  });
  return sequences;
}

static NamedSequenceOp findSequence(ModuleOp module, StringRef name) {
  for (NamedSequenceOp sequence : getSequences(module))
    if (sequence.getSymName() == name)
      return sequence;
  return nullptr;
}

static LogicalResult reportMissingEntry(ModuleOp module, StringRef name) {
  InFlightDiagnostic error = emitError(module.getLoc())
                             << "there is no named sequence @" << name;
  for (NamedSequenceOp sequence : getSequences(module)) {
    bool isBundled = llvm::any_of(getLibrary(), [&](const LibraryFile &file) {
      return sequence.getSymName().split('.').first == file.name;
    });
    if (!isBundled && sequence.getNumArguments() == 1)
      error.attachNote(sequence.getLoc())
          << "--entry=" << sequence.getSymName() << " would run this one";
  }
  Diagnostic &note = error.attachNote() << "the library has ";
  llvm::interleaveComma(getLibrary(), note,
                        [&](const LibraryFile &file) { note << file.name; });
  return error;
}

FailureOr<Script> scalpel::loadScript(MLIRContext *context, StringRef path,
                                      StringRef entryName) {
  context->loadDialect<transform::TransformDialect>();
  OwningOpRef<ModuleOp> module = parseScript(context, path);
  if (!module)
    return failure();
  // A script is named sequences and nothing else, so it need not say so.
  (*module)->setAttr(transform::TransformDialect::kWithNamedSequenceAttrName,
                     UnitAttr::get(context));
  if (!findSequence(*module, entryName) &&
      failed(linkSequence(*module, entryName)))
    return failure();
  if (failed(linkIncludes(*module)) || failed(verify(*module)))
    return failure();

  NamedSequenceOp entry = findSequence(*module, entryName);
  if (!entry)
    return reportMissingEntry(*module, entryName);
  if (entry.getNumArguments() != 1 ||
      !isa<transform::TransformHandleTypeInterface>(
          entry.getArgumentTypes()[0]))
    return emitError(entry.getLoc())
           << "an entry point takes one handle, to the payload's root, but @"
           << entryName << " has type " << entry.getFunctionType()
           << "; call it with transform.include";
  return Script{std::move(module), entry};
}
