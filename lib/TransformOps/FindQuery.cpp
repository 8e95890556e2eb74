//===- FindQuery.cpp - The ops that a find asks for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FindQuery.h"

#include "scalpel/Analysis/Locations.h"

using namespace mlir;
using namespace mlir::scalpel;

std::optional<Place> Place::parse(StringRef text) {
  auto takeNumber = [&](unsigned &number) {
    size_t colon = text.rfind(':');
    if (text.substr(colon + 1).getAsInteger(10, number))
      return false;
    text = text.take_front(colon == StringRef::npos ? 0 : colon);
    return true;
  };
  Place place;
  if (!takeNumber(place.line))
    return std::nullopt;
  if (unsigned line = 0; text.contains(':') && takeNumber(line))
    place.column = std::exchange(place.line, line);
  place.file = text;
  return place;
}

uint64_t Place::getDistance(FileLineColRange position) const {
  StringRef path = position.getFilename();
  bool inFile = file.empty() || (path.consume_back(file) &&
                                 (path.empty() || path.ends_with("/")));
  uint64_t lines = llvm::AbsoluteDifference(position.getStartLine(), line);
  return (inFile ? 0 : 1000) + 2 * lines +
         (column && column != position.getStartColumn());
}

FindQuery::FindQuery(std::optional<StringRef> opName,
                     SmallVector<Place, 1> places,
                     std::optional<StringRef> glob)
    : opName(opName), places(std::move(places)), glob(glob) {
  for (auto [number, place] : llvm::enumerate(this->places))
    index.emplace_back(place.line, place.column, number);
  llvm::sort(index);
  if (glob)
    pattern = llvm::cantFail(llvm::GlobPattern::create(*glob));
}

SmallVector<unsigned, 1> FindQuery::match(Operation *op) const {
  if (opName && op->getName().getStringRef() != *opName)
    return {};
  if (pattern && llvm::none_of(getNames(op->getLoc()), [&](StringRef name) {
        return pattern->match(name);
      }))
    return {};
  if (places.empty())
    return {0};

  SmallVector<unsigned, 1> met;
  for (FileLineColRange position : getPositions(op->getLoc())) {
    unsigned line = position.getStartLine();
    for (unsigned column : {0U, position.getStartColumn()}) {
      const auto *first =
          llvm::lower_bound(index, std::tuple(line, column, 0U));
      const auto *last =
          llvm::upper_bound(index, std::tuple(line, column, ~0U));
      for (const auto &entry : llvm::make_range(first, last))
        if (places[std::get<2>(entry)].getDistance(position) == 0)
          met.push_back(std::get<2>(entry));
    }
  }
  return met;
}

uint64_t FindQuery::getDistance(Operation *op, unsigned alternative) const {
  constexpr uint64_t kFar = uint64_t{1} << 40;
  uint64_t toPlace = places.empty() ? 0 : kFar;
  if (!places.empty())
    for (FileLineColRange position : getPositions(op->getLoc()))
      toPlace = std::min(toPlace, places[alternative].getDistance(position));
  uint64_t toName = glob ? kFar : 0;
  if (glob)
    for (StringRef name : getNames(op->getLoc()))
      toName = std::min<uint64_t>(
          toName, pattern->match(name) ? 0 : glob->edit_distance(name));
  // A few lines off is a likelier slip than the wrong kind of op.
  uint64_t toKind =
      opName ? 8 * opName->edit_distance(op->getName().getStringRef()) : 0;
  return toPlace + toName + toKind;
}
