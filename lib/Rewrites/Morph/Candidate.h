//===- Candidate.h - Builds an op and compares it with the target ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_CANDIDATE_H
#define SCALPEL_LIB_REWRITES_MORPH_CANDIDATE_H

#include "BodyMatch.h"
#include "Catalog.h"
#include "Difference.h"
#include "GenericForm.h"

namespace mlir::scalpel {

/// An op whose generic form equals that of all targets with one signature.
struct Candidate {
  enum class BodySource : uint8_t {
    /// The target's is the one that parsing would build.
    Target,
    Prototype,
    /// The target's, with other arguments and loop numbers.
    AdaptedTarget,
  };

  /// A verified op of this kind, which the catalog owns.
  Operation *prototype;
  /// The target's node for each input.
  SmallVector<NodeId, 4> inputs;
  /// For each loop, that of the target.
  SmallVector<unsigned> loops;
  BodySource bodySource;
};

/// Builds the op of `entry` on the inputs of `match`, and accepts it if it has
/// the target's maps and loops, verifies, and loses nothing. This is the only
/// way in which an op is recognized.
OrDifference<Candidate> tryCandidate(Catalog &catalog, const Entry &entry,
                                     const GenericForm &form,
                                     const BodyMatch &match, bool dropFlags);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_CANDIDATE_H
