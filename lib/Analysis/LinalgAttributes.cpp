//===- LinalgAttributes.cpp - Linalg's attributes and the user's ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/LinalgAttributes.h"

using namespace mlir;

ArrayAttr scalpel::readIndexingMaps(linalg::LinalgOp op) {
  DictionaryAttr before = op->getRawDictionaryAttrs();
  ArrayAttr maps = op.getIndexingMaps();
  op->setDiscardableAttrs(before);
  return maps;
}

/// Any named op accepts a `cast`, and most ignore it. On another op it could
/// take effect.
static bool belongsToLinalg(NamedAttribute attr) {
  return attr.getName() ==
             linalg::LinalgDialect::kMemoizedIndexingMapsAttrName ||
         (attr.getName() == "cast" && isa<linalg::TypeFnAttr>(attr.getValue()));
}

DictionaryAttr scalpel::getUserAttributes(linalg::LinalgOp op) {
  DictionaryAttr all = op->getDiscardableAttrDictionary();
  if (llvm::none_of(all, belongsToLinalg))
    return all;
  SmallVector<NamedAttribute> kept(all.getValue());
  llvm::erase_if(kept, belongsToLinalg);
  return DictionaryAttr::getWithSorted(op->getContext(), kept);
}
