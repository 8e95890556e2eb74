//===- FlowGraph.h - How small tensors flow through a target --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_DETENSORIZE_FLOWGRAPH_H
#define SCALPEL_LIB_REWRITES_DETENSORIZE_FLOWGRAPH_H

#include "scalpel/Rewrites/Detensorize/Channel.h"
#include "scalpel/Rewrites/Detensorize/LoopNest.h"
#include "scalpel/Rewrites/Refusal.h"

#include <vector>

namespace mlir::scalpel {

/// The parts of a target that could work on scalars, and the small tensors that
/// flow into, between and out of them.
struct FlowGraph {
  /// Stands for the node of an op or a value that cannot be converted.
  static constexpr unsigned kFixed = ~0U;

  /// What is converted as a whole: an op, or a position of a channel.
  struct Node {
    Location getLoc() const { return op ? op->getLoc() : carried.getLoc(); }

    Operation *op;
    Value carried;
  };

  enum class Origin : uint8_t {
    /// Has the form of the node that produces it.
    Node,
    /// Is a tensor, whose elements take extracts.
    Tensor,
    /// Is made of scalars, by an op that goes once no tensor is needed.
    Pack,
    /// Is a literal, or a pack that stays anyway: either form is free.
    Free,
  };

  struct Use {
    OpOperand *operand;
    unsigned node;
    /// Whether the user needs the elements, once it is converted.
    bool reads;
  };

  /// The uses of a small tensor that would share a crossing.
  struct Link {
    Value tensor;
    Origin origin;
    unsigned producer;
    /// Where the crossing would be.
    Block *block;
    SmallVector<Use, 2> uses;
  };

  /// An op's node, or a channel with the node of each position.
  struct Step {
    std::optional<Channel> channel;
    SmallVector<unsigned, 1> nodes;
  };

  std::vector<Node> nodes;
  std::vector<Link> links;
  /// Definitions come before their users, and regions before their op.
  std::vector<Step> steps;
  /// The small literals and packs that have no user.
  SmallVector<Operation *> unused;
  /// Why the other producers of small tensors have no node.
  std::vector<Refusal> fixed;
};

/// Fails if `target` is a linalg op that cannot be converted.
OrRefusal<FlowGraph> buildFlowGraph(Operation *target, int64_t maxElements,
                                    LoopNest &loops);

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_DETENSORIZE_FLOWGRAPH_H
