//===- Generalize.cpp - Structured ops to linalg.generic ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Morph/Generalize.h"

#include "Target.h"
#include "scalpel/Analysis/LinalgAttributes.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Whether `attr` would change its meaning on a generic.
static bool clashesWithGeneric(NamedAttribute attr) {
  if (attr.getName() == "doc" && isa<StringAttr>(attr.getValue()))
    return false;
  OperationName generic(linalg::GenericOp::getOperationName(),
                        attr.getName().getContext());
  return llvm::is_contained(generic.getAttributeNames(), attr.getName());
}

OrRefusal<GeneralizePlan> scalpel::planGeneralize(Operation *target) {
  if (isa<linalg::GenericOp>(target))
    return GeneralizePlan{target, {}};
  OrRefusal<linalg::LinalgOp> op = getStructuredOp(target);
  if (!op)
    return op.takeRefusal();

  DictionaryAttr attributes = getUserAttributes(*op);
  const auto *clash = llvm::find_if(attributes, clashesWithGeneric);
  if (clash != attributes.end())
    return Refusal(target,
                   "its attribute '{0}' cannot carry over, because "
                   "linalg.generic has one of that name",
                   clash->getName());
  return GeneralizePlan{target, attributes};
}

static ArrayAttr getIteratorTypesAttr(linalg::LinalgOp op) {
  MLIRContext *context = op.getContext();
  SmallVector<Attribute, 8> attrs;
  for (utils::IteratorType type : op.getIteratorTypesArray())
    attrs.push_back(linalg::IteratorTypeAttr::get(context, type));
  return ArrayAttr::get(context, attrs);
}

Operation *scalpel::applyGeneralize(RewriterBase &rewriter,
                                    const GeneralizePlan &plan) {
  if (plan.isEmpty())
    return plan.target;
  auto op = cast<linalg::LinalgOp>(plan.target);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  OperandRange inits = op.getDpsInits();
  auto generic = linalg::GenericOp::create(
      rewriter, op.getLoc(), op->getResultTypes(),
      op->getOperands().drop_back(inits.size()), inits, readIndexingMaps(op),
      getIteratorTypesAttr(op),
      /*doc=*/StringAttr(), /*library_call=*/StringAttr());
  generic->setAttrs(plan.attributes);
  Region &body = generic.getRegion();
  rewriter.inlineRegionBefore(op->getRegion(0), body, body.end());
  rewriter.replaceOp(op, generic);
  return generic;
}
