//===- Search.h - Walks the catalog for a target --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_SEARCH_H
#define SCALPEL_LIB_REWRITES_MORPH_SEARCH_H

#include "Candidate.h"

namespace mlir::scalpel {

/// The entries that a target may become, and on what terms.
struct Search {
  /// An entry whose body is that of the target, but for the edits of `match`.
  struct Attempt {
    const Entry &entry;
    /// Null for `linalg.reduce`.
    const Body *pattern;
    ArrayRef<Edit> edits;
    OrDifference<Candidate> outcome;
  };

  /// Calls `accept` on every attempt with `numEdits` edits, best entries first,
  /// until it returns true. `anyLoops` includes the entries that the target's
  /// loops rule out, which only an explanation needs.
  void run(const GenericForm &form, unsigned numEdits, bool anyLoops,
           function_ref<bool(Attempt &)> accept) const;

  /// The most specific op that equals `form`, or null.
  std::unique_ptr<Candidate> recognize(const GenericForm &form) const;

  Catalog &catalog;
  bool named;
  bool categories;
  bool dropFlags;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_SEARCH_H
