//===- Channel.h - How control flow carries values ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_REWRITES_DETENSORIZE_CHANNEL_H
#define SCALPEL_REWRITES_DETENSORIZE_CHANNEL_H

#include "mlir/IR/Block.h"
#include "mlir/IR/ValueRange.h"

namespace mlir::scalpel {

/// Lists of operands, and the block arguments and results that receive them
/// position by position. A position changes its type in all of them at once.
struct Channel {
  struct Sender {
    /// The operands that `op` sends into the channel.
    MutableOperandRange getOperands() const;

    Operation *op;
    /// The edge, if `op` is a branch.
    unsigned successor = 0;
  };

  /// The receiving block arguments, if any.
  Block::BlockArgListType getArguments() const {
    return block ? block->getArguments().drop_front(firstArgument)
                 : Block::BlockArgListType();
  }

  SmallVector<Sender, 2> senders;
  Block *block = nullptr;
  unsigned firstArgument = 0;
  /// The op whose results receive, if any.
  Operation *resultsOf = nullptr;
};

/// Whether `op` only carries values into and out of its regions, in a way that
/// `getRegionChannels` knows.
bool isCarrier(Operation *op);

/// The channels of a carrier. The one to its results comes last.
SmallVector<Channel, 2> getRegionChannels(Operation *op);

/// The first op that branches to `block` and does more than forward a value of
/// the same type to each argument, or null.
Operation *findOpaqueBranch(Block *block);

/// The channel to a block that is no entry block and has no opaque branch.
Channel getBranchChannel(Block *block);

} // namespace mlir::scalpel

#endif // SCALPEL_REWRITES_DETENSORIZE_CHANNEL_H
