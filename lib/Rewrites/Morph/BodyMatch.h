//===- BodyMatch.h - Lays the body of an entry over that of a target ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_BODYMATCH_H
#define SCALPEL_LIB_REWRITES_MORPH_BODYMATCH_H

#include "Body.h"

namespace mlir::scalpel {

/// A place where the target departs from the pattern.
struct Edit {
  enum Kind : uint8_t {
    /// The target has the op `have`, and the pattern does not.
    Extra,
    /// The pattern has the op `want`, and the target does not.
    Missing,
    /// The target has `have` in place of `want`.
    Other,
  };
  Kind kind;
  NodeId want, have;
  /// For an `Extra`: the operand at which the match goes on, and the user.
  NodeId before = 0;
  std::optional<NodeId> after = {};
};

struct BodyMatch {
  /// The target's node for each input of the pattern.
  SmallVector<NodeId, 4> inputs;
  /// The loop of each `linalg.index` of the pattern, and that of the target's.
  SmallVector<std::pair<unsigned, unsigned>, 2> loops;
  SmallVector<Edit, 2> edits;
};

/// Calls `accept` on each way in which the single results of the bodies are
/// the same, up to commuted operands, flags and exactly `numEdits` edits. Stops
/// and returns true once it accepts. The work is bounded by the pattern.
bool matchBody(const Body &pattern, const Body &target, unsigned numEdits,
               function_ref<bool(const BodyMatch &)> accept);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_BODYMATCH_H
