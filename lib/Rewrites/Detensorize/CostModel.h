//===- CostModel.h - Decides what is worth converting ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_DETENSORIZE_COSTMODEL_H
#define SCALPEL_LIB_REWRITES_DETENSORIZE_COSTMODEL_H

#include "FlowGraph.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::scalpel {

/// The nodes of a graph that are to be converted.
class Selection {
public:
  /// Starts with all of them.
  explicit Selection(const FlowGraph &graph)
      : converted(graph.nodes.size(), true) {}

  bool converts(unsigned node) const {
    return node != FlowGraph::kFixed && converted[node];
  }
  void set(unsigned node, bool convert) { converted[node] = convert; }

private:
  llvm::BitVector converted;
};

/// Deselects what may live on a device or would put more crossings inside a
/// loop, and returns a reason for each such group.
std::vector<Refusal> keepCostlyGroups(const FlowGraph &graph,
                                      int64_t maxElements, LoopNest &loops,
                                      Selection &selection);

/// Deselects the extracts that would only be replaced by their like.
void keepSettledExtracts(const FlowGraph &graph, LoopNest &loops,
                         Selection &selection);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_DETENSORIZE_COSTMODEL_H
