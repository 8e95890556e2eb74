//===- FindOps.cpp - Selects ops by name and by location ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/Locations.h"
#include "scalpel/TransformOps/ScalpelOps.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"

using namespace mlir;
using namespace mlir::scalpel;

static constexpr size_t kMaxCandidates = 5;

namespace {
/// The attribute `at`. An empty file and a column of 0 match any.
struct Place {
  StringRef file;
  unsigned line = 0;
  unsigned column = 0;

  static std::optional<Place> parse(StringRef text) {
    Place place;
    auto takeNumber = [&](unsigned &number) {
      size_t colon = text.rfind(':');
      if (text.substr(colon + 1).getAsInteger(10, number))
        return false;
      text = text.take_front(colon == StringRef::npos ? 0 : colon);
      return true;
    };
    if (!takeNumber(place.line))
      return std::nullopt;
    if (unsigned line = 0; text.contains(':') && takeNumber(line))
      place.column = std::exchange(place.line, line);
    place.file = text;
    return place;
  }

  bool isInFile(FileLineColRange position) const {
    StringRef path = position.getFilename();
    return file.empty() ||
           (path.consume_back(file) && (path.empty() || path.ends_with("/")));
  }

  /// 0 for a match; otherwise, the nearer the smaller.
  uint64_t getDistance(FileLineColRange position) const {
    uint64_t lines = std::max(position.getStartLine(), line) - line + line -
                     std::min(position.getEndLine(), line);
    return (isInFile(position) ? 0 : 1000) + 2 * lines +
           (column && column != position.getStartColumn());
  }
};

/// The attributes of a `find`, and how far an op is from meeting them.
class Query {
public:
  explicit Query(FindOp find) : opName(find.getOp()), glob(find.getNamed()) {
    if (find.getAt())
      place = Place::parse(*find.getAt());
    if (glob)
      pattern = llvm::cantFail(llvm::GlobPattern::create(*glob));
  }

  bool isByLocation() const { return place || glob; }

  bool matches(Operation *op) const {
    return (!opName || op->getName().getStringRef() == *opName) &&
           getPlaceDistance(op) == 0 &&
           (!pattern ||
            llvm::any_of(getNames(op->getLoc()),
                         [&](StringRef name) { return pattern->match(name); }));
  }

  uint64_t getDistance(Operation *op) const {
    uint64_t distance = getPlaceDistance(op) + getGlobDistance(op);
    return distance +
           (opName ? 2 * opName->edit_distance(op->getName().getStringRef())
                   : 0);
  }

private:
  static constexpr uint64_t kFar = uint64_t{1} << 40;

  uint64_t getPlaceDistance(Operation *op) const {
    if (!place)
      return 0;
    uint64_t distance = kFar;
    for (FileLineColRange position : getPositions(op->getLoc()))
      distance = std::min(distance, place->getDistance(position));
    return distance;
  }

  uint64_t getGlobDistance(Operation *op) const {
    if (!pattern)
      return 0;
    uint64_t distance = kFar;
    for (StringRef name : getNames(op->getLoc()))
      distance = std::min<uint64_t>(
          distance, pattern->match(name) ? 0 : glob->edit_distance(name));
    return distance;
  }

  std::optional<StringRef> opName;
  std::optional<StringRef> glob;
  std::optional<Place> place;
  std::optional<llvm::GlobPattern> pattern;
};
} // namespace

/// Calls `visit` once on each op in `roots`, outer ones first. It returns
/// whether to look inside.
static void forEachOp(ArrayRef<Operation *> roots,
                      function_ref<bool(Operation *)> visit) {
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
      return visit(op) ? WalkResult::advance() : WalkResult::skip();
    });
  }
}

static SmallVector<Operation *> findNearest(const Query &query,
                                            ArrayRef<Operation *> roots) {
  SmallVector<std::pair<uint64_t, Operation *>> ranked;
  forEachOp(roots, [&](Operation *op) {
    ranked.emplace_back(query.getDistance(op), op);
    return true;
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
  Query query(*this);
  auto roots = llvm::to_vector(state.getPayloadOps(getRoot()));
  SmallVector<Operation *> found;
  forEachOp(roots, [&](Operation *op) {
    if (!query.matches(op))
      return true;
    found.push_back(op);
    return !query.isByLocation();
  });

  if (getCount() ? *getCount() == found.size() : !found.empty()) {
    results.set(cast<OpResult>(getFound()), found);
    return DiagnosedSilenceableFailure::success();
  }
  DiagnosedSilenceableFailure failure = emitSilenceableError();
  if (found.empty()) {
    failure << "no op matches " << getOperation()->getAttrDictionary();
    attachCandidates(failure, "nearest", findNearest(query, roots));
  } else {
    failure << "expected " << *getCount() << " but found " << found.size();
    attachCandidates(failure, "found", found);
  }
  return failure;
}

void FindOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getRootMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::onlyReadsPayload(effects);
}

LogicalResult FindOp::verify() {
  if (getAt() && !Place::parse(*getAt()))
    return emitOpError(
               "expects 'at' to be FILE:LINE:COLUMN, FILE:LINE or LINE, "
               "but it is ")
           << getAtAttr();
  if (!getNamed())
    return success();
  if (llvm::Error error = llvm::GlobPattern::create(*getNamed()).takeError())
    return emitOpError("expects 'named' to be a glob, but it is ")
           << getNamedAttr() << ": " << llvm::toString(std::move(error));
  return success();
}
