//===- SubsetIndex.h - Finds overlaps among many subsets ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_SUBSETINDEX_H
#define SCALPEL_ANALYSIS_SUBSETINDEX_H

#include "scalpel/Analysis/Footprint.h"

#include <vector>

namespace mlir::scalpel {

class IndexAlgebra;

/// A search tree over subsets of one tensor or buffer. Each node has the hull
/// of its subsets, so a search compares a subset with few of the others.
class SubsetIndex {
public:
  struct Entry {
    /// Null stands for every element. It must outlive the index.
    const Subset *subset;
    bool isWrite;
  };

  SubsetIndex(ArrayRef<Entry> entries, unsigned rank, IndexAlgebra &algebra);

  /// Another entry that is not proven to be disjoint from this one, where one
  /// of the two is a write.
  std::optional<unsigned> findConflict(unsigned entry) const;

private:
  /// The indices `base + first + k * stride`, with `first` from `low` to `high`
  /// and `k >= 0`, up to `base + last`. The base is the offset of `sample`
  /// without its constant. Without a sample it is every index.
  struct Hull {
    const Span *sample = nullptr;
    WideInt low = 0, high = 0, last = 0;
    int64_t stride = 0;
    /// Whether it holds `sample` alone.
    bool isExact = false;
  };
  /// Nodes are in preorder, so the left child follows its parent.
  struct Node {
    unsigned entry;
    /// 0 in a leaf.
    unsigned right;
    bool hasWrite;
  };

  Hull getHull(const Span &span) const;
  unsigned chooseDim(ArrayRef<unsigned> members) const;
  unsigned build(MutableArrayRef<unsigned> members);
  bool endsBefore(const Hull &a, const Hull &b) const;
  bool areDisjoint(const Hull &a, const Hull &b) const;

  unsigned rank;
  IndexAlgebra &algebra;
  SmallVector<Entry> entries;
  std::vector<Node> nodes;
  /// `rank` hulls for each entry, and for each node.
  std::vector<Hull> entryHulls, nodeHulls;
};

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_SUBSETINDEX_H
