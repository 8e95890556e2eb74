//===- Locations.h - What a location tells a user -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_LOCATIONS_H
#define SCALPEL_ANALYSIS_LOCATIONS_H

#include "mlir/IR/Location.h"

#include <string>

namespace mlir::scalpel {

/// The source positions in `loc`, looking through fused, named and call-site
/// locations.
SmallVector<FileLineColRange, 1> getPositions(Location loc);

/// The names in `loc`, looking through the same.
SmallVector<StringRef, 1> getNames(Location loc);

/// `FILE:LINE:COLUMN` of the first position in `loc`, or else `loc` as printed.
std::string formatPosition(Location loc);

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_LOCATIONS_H
