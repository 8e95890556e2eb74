//===- FindOps.cpp - Selects ops by name and by location ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FindQuery.h"
#include "scalpel/Analysis/Locations.h"
#include "scalpel/TransformOps/ScalpelOps.h"

using namespace mlir;
using namespace mlir::scalpel;

static constexpr size_t kMaxCandidates = 5;

static SmallVector<StringRef, 1> getPlaceTexts(FindOp find) {
  if (auto list = dyn_cast_if_present<ArrayAttr>(find.getAtAttr()))
    return llvm::to_vector<1>(list.getAsValueRange<StringAttr>());
  if (auto one = dyn_cast_if_present<StringAttr>(find.getAtAttr()))
    return {one.getValue()};
  return {};
}

/// Calls `visit` once on each op in `roots`, outer ones first.
static void forEachOp(ArrayRef<Operation *> roots,
                      function_ref<void(Operation *)> visit) {
  DenseSet<Operation *> all(roots.begin(), roots.end());
  DenseSet<Operation *> done;
  for (Operation *root : roots) {
    Operation *outer = root->getParentOp();
    while (outer && !all.contains(outer))
      outer = outer->getParentOp();
    if (outer || !done.insert(root).second)
      continue;
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      // A script that stands in the payload's file is no part of the payload.
      if (isa_and_present<transform::TransformDialect>(op->getDialect()))
        return WalkResult::skip();
      visit(op);
      return WalkResult::advance();
    });
  }
}

static SmallVector<Operation *> findNearest(const FindQuery &query,
                                            unsigned alternative,
                                            ArrayRef<Operation *> roots) {
  SmallVector<std::pair<uint64_t, Operation *>> ranked;
  forEachOp(roots, [&](Operation *op) {
    ranked.emplace_back(query.getDistance(op, alternative), op);
  });
  llvm::stable_sort(ranked, llvm::less_first());
  ranked.truncate(std::min(ranked.size(), kMaxCandidates));
  return llvm::to_vector(llvm::make_second_range(ranked));
}

static void attachCandidates(DiagnosedSilenceableFailure &failure,
                             StringRef label, ArrayRef<Operation *> ops) {
  for (Operation *op : ops.take_front(kMaxCandidates)) {
    Diagnostic &note = failure.attachNote(op->getLoc());
    note << label << ": " << op->getName() << " at "
         << formatPosition(op->getLoc());
    for (StringRef name : getNames(op->getLoc()))
      note << ", named \"" << name << "\"";
  }
  if (ops.size() > kMaxCandidates)
    failure.attachNote() << "and " << ops.size() - kMaxCandidates << " more";
}

DiagnosedSilenceableFailure FindOp::apply(transform::TransformRewriter &,
                                          transform::TransformResults &results,
                                          transform::TransformState &state) {
  SmallVector<StringRef, 1> placeTexts = getPlaceTexts(*this);
  FindQuery query(
      getOp(),
      llvm::map_to_vector<1>(
          placeTexts, [](StringRef text) { return *Place::parse(text); }),
      getNamed());
  auto roots = llvm::to_vector(state.getPayloadOps(getRoot()));
  SmallVector<Operation *> found;
  SmallVector<Operation *> lastFound(query.getNumAlternatives(), nullptr);
  forEachOp(roots, [&](Operation *op) {
    for (unsigned alternative : query.match(op)) {
      Operation *&last = lastFound[alternative];
      if (query.isByLocation() && last && last->isAncestor(op))
        continue;
      last = op;
      if (found.empty() || found.back() != op)
        found.push_back(op);
    }
  });

  size_t unmet = llvm::find(lastFound, nullptr) - lastFound.begin();
  if (unmet != lastFound.size() && getCount() != 0) {
    DiagnosedSilenceableFailure failure = emitSilenceableError();
    failure << "found no " << getOp().value_or("op");
    if (!placeTexts.empty())
      failure << " at " << placeTexts[unmet];
    if (getNamed())
      failure << " named " << getNamedAttr();
    attachCandidates(failure, "nearest", findNearest(query, unmet, roots));
    return failure;
  }
  if (getCount() && *getCount() != found.size()) {
    DiagnosedSilenceableFailure failure = emitSilenceableError();
    failure << "expected " << *getCount() << " but found " << found.size();
    attachCandidates(failure, "found", found);
    return failure;
  }
  results.set(cast<OpResult>(getFound()), found);
  return DiagnosedSilenceableFailure::success();
}

void FindOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getRootMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::onlyReadsPayload(effects);
}

LogicalResult FindOp::verify() {
  SmallVector<StringRef, 1> placeTexts = getPlaceTexts(*this);
  if (getAt() && placeTexts.empty())
    return emitOpError("expects 'at' to list at least one place");
  for (StringRef text : placeTexts)
    if (!Place::parse(text))
      return emitOpError("expects FILE:LINE:COLUMN, FILE:LINE or LINE in 'at', "
                         "but finds \"")
             << text << "\"";
  if (!getNamed())
    return success();
  if (llvm::Error error = llvm::GlobPattern::create(*getNamed()).takeError())
    return emitOpError("expects 'named' to be a glob, but it is ")
           << getNamedAttr() << ": " << llvm::toString(std::move(error));
  return success();
}
