//===- Locations.cpp - What a location tells a user -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/Locations.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

/// Visits each location in `root` once, outer ones first. `LocationAttr::walk`
/// does too, but sets up a general attribute walker on each call.
static void forEachLocation(Location root, function_ref<void(Location)> visit) {
  SmallVector<Location, 8> pending = {root};
  SmallPtrSet<Attribute, 8> seen;
  while (!pending.empty()) {
    Location loc = pending.pop_back_val();
    if (!seen.insert(loc).second)
      continue;
    visit(loc);
    if (auto named = dyn_cast<NameLoc>(loc))
      pending.push_back(named.getChildLoc());
    else if (auto call = dyn_cast<CallSiteLoc>(loc))
      pending.append({call.getCaller(), call.getCallee()});
    else if (auto fused = dyn_cast<FusedLoc>(loc))
      llvm::append_range(pending, llvm::reverse(fused.getLocations()));
    else if (auto opaque = dyn_cast<OpaqueLoc>(loc))
      pending.push_back(opaque.getFallbackLocation());
  }
}

SmallVector<FileLineColRange, 1> scalpel::getPositions(Location loc) {
  SmallVector<FileLineColRange, 1> positions;
  forEachLocation(loc, [&](Location part) {
    if (auto position = dyn_cast<FileLineColRange>(part))
      positions.push_back(position);
  });
  return positions;
}

SmallVector<StringRef, 1> scalpel::getNames(Location loc) {
  SmallVector<StringRef, 1> names;
  forEachLocation(loc, [&](Location part) {
    if (auto named = dyn_cast<NameLoc>(part))
      names.push_back(named.getName());
  });
  return names;
}

std::string scalpel::formatPosition(Location loc) {
  SmallVector<FileLineColRange, 1> positions = getPositions(loc);
  if (positions.empty())
    return llvm::formatv("{0}", loc);
  FileLineColRange first = positions.front();
  return llvm::formatv("{0}:{1}:{2}", first.getFilename().strref(),
                       first.getStartLine(), first.getStartColumn());
}
