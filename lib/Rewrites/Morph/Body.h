//===- Body.h - The body of a structured op as a graph --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_BODY_H
#define SCALPEL_LIB_REWRITES_MORPH_BODY_H

#include "mlir/IR/Block.h"
#include "mlir/IR/Operation.h"

namespace mlir::scalpel {

/// A position in `Body::nodes`.
using NodeId = unsigned;

/// An argument of a body, a value that it captures, or one of its live ops.
struct Node {
  enum Kind : uint8_t {
    Input,
    Init,
    Captured,
    /// In the body or captured.
    Constant,
    /// `linalg.index`.
    Index,
    /// An op with one result and no region.
    Scalar,
    /// Any other op. Its operands include what its regions use.
    Opaque,
  };

  Kind kind;
  Type type = {};
  bool used = false;
  /// The loop of an `Index`.
  unsigned loop = 0;
  /// Set for ops in the body.
  std::optional<OperationName> name = {};
  /// The value of a `Constant`. In a pattern, of any op that folds.
  Attribute constant = {};
  /// The inherent attributes that decide the result.
  SmallVector<Attribute, 1> attributes = {};
  /// The attributes that only license assumptions, if any is set.
  SmallVector<NamedAttribute, 1> flags = {};
  /// How many flag attributes the op has, set or not.
  unsigned numFlagAttrs = 0;
  SmallVector<NodeId, 3> operands = {};

  /// Where the node came from. Recognition does not look at these two.
  Operation *op = nullptr;
  Value value = {};

  /// Whether a new op can take this node as one of its inputs.
  bool canBeInput() const {
    return kind == Input || kind == Captured || kind == Constant;
  }
};

/// What a block computes, without its dead ops. The arguments come first, so
/// an operand's number is its `NodeId`, and each node follows its operands.
struct Body {
  Body(Block &block, unsigned numInputs);

  /// Whether the blocks hold the same ops in the same order, and nothing else.
  bool isSpelledLike(const Body &other) const;

  SmallVector<Node, 8> nodes;
  SmallVector<NodeId, 2> yields;
  unsigned numInputs;
  /// The first live op that touches memory, or may do anything else.
  std::optional<NodeId> effect;
  /// Whether the block has dead ops or discardable attributes.
  bool hasExtras = false;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_BODY_H
