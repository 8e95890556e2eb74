//===- Target.cpp - What every change of form reads of its target ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"

using namespace mlir;
using namespace mlir::scalpel;

OrRefusal<linalg::LinalgOp> scalpel::getStructuredOp(Operation *target) {
  if (auto op = dyn_cast<linalg::LinalgOp>(target))
    return op;
  return Refusal(target,
                 "{0} is not a structured linalg op, so no single "
                 "linalg.generic computes it",
                 target->getName());
}

ArrayAttr scalpel::readIndexingMaps(linalg::LinalgOp op) {
  DictionaryAttr before = op->getRawDictionaryAttrs();
  ArrayAttr maps = op.getIndexingMaps();
  if (op->getRawDictionaryAttrs() != before)
    op->removeAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  return maps;
}

/// Any named op accepts a `cast`, and most ignore it. On another op it could
/// take effect.
static bool belongsToLinalg(NamedAttribute attr) {
  return attr.getName() ==
             linalg::LinalgDialect::kMemoizedIndexingMapsAttrName ||
         (attr.getName() == "cast" && isa<linalg::TypeFnAttr>(attr.getValue()));
}

DictionaryAttr scalpel::getUserAttributes(Operation *op) {
  DictionaryAttr all = op->getDiscardableAttrDictionary();
  if (llvm::none_of(all, belongsToLinalg))
    return all;
  SmallVector<NamedAttribute> kept(all.getValue());
  llvm::erase_if(kept, belongsToLinalg);
  return DictionaryAttr::getWithSorted(op->getContext(), kept);
}
