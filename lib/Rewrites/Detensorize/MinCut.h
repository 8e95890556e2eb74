//===- MinCut.h - A minimum cut of a directed graph -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_DETENSORIZE_MINCUT_H
#define SCALPEL_LIB_REWRITES_DETENSORIZE_MINCUT_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace mlir::scalpel {

/// Separates a source from a sink by the cheapest set of edges, with Dinic's
/// algorithm.
class MinCut {
public:
  static constexpr unsigned kSource = 0;
  static constexpr unsigned kSink = 1;
  static constexpr int64_t kInfinite = int64_t(1) << 62;

  unsigned addVertex();
  void addEdge(unsigned from, unsigned to, int64_t cost);

  /// The vertices on the source's side: the fewest that any minimum cut has.
  /// Each path to the sink must have an edge of finite cost.
  llvm::BitVector solve();

private:
  static constexpr unsigned kUnreached = ~0U;

  /// Edges come in pairs: `edge ^ 1` is the reverse of `edge`.
  struct Edge {
    unsigned to;
    int64_t capacity;
  };

  std::vector<unsigned> findLevels() const;
  void saturateShortestPaths(std::vector<unsigned> &levels);
  void augment(llvm::SmallVectorImpl<unsigned> &path);

  std::vector<Edge> edges;
  std::vector<llvm::SmallVector<unsigned, 4>> outgoing{2};
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_DETENSORIZE_MINCUT_H
