//===- Reduce.cpp - The named op that keeps the body of its target --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reduce.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::scalpel;

/// MLIR prints a lone op on (init, input) by its name alone, and reads that
/// back as an op with one result and no region.
static std::optional<NodeId> findMisprintedOp(const Body &body) {
  NodeId last = body.nodes.size() - 1;
  const Node &node = body.nodes[last];
  bool isAlone = llvm::count_if(body.nodes, [](const Node &other) {
                   return other.name.has_value();
                 }) == 1;
  if (isAlone && node.kind == Node::Opaque && body.yields.size() == 1 &&
      body.yields.front() == last && !node.operands.empty() &&
      node.operands.front() == body.numInputs)
    return last;
  return std::nullopt;
}

OrDifference<BodyMatch> scalpel::matchReduce(const GenericForm &form) {
  // Scalars stay out: the body can capture them.
  BodyMatch match;
  std::optional<NodeId> filler;
  for (NodeId id : llvm::seq(form.body.numInputs)) {
    if (!isa<RankedTensorType, MemRefType>(form.operandTypes[id]))
      continue;
    if (form.body.nodes[id].used)
      match.inputs.push_back(id);
    else if (!filler && form.maps[id].isPermutation())
      filler = id;
  }
  if (!match.inputs.empty())
    filler = match.inputs.front();
  if (!filler || match.inputs.size() > form.getNumInits())
    return Difference(
        distance::structure,
        "the number of inputs that the body reads is {0}, not {1}",
        match.inputs.size(), form.getNumInits());
  if (std::optional<NodeId> id = findMisprintedOp(form.body))
    return Difference(distance::obstacle,
                      "a body of only {0} would not parse once printed",
                      *form.body.nodes[*id].name)
        .at(*id);
  match.inputs.resize(form.getNumInits(), *filler);
  return match;
}

template <typename... OpTs>
static bool isOneOf(const Node &node) {
  return node.name && ((node.name->getTypeID() == TypeID::get<OpTs>()) || ...);
}

/// Whether `node` folds an element into its operand at `position`, in a way
/// that commutes with folding in another.
static bool accumulatesInto(const Node &node, unsigned position) {
  using namespace arith;
  // Partial sums in another order could overflow.
  if (!node.flags.empty() && node.type.isIntOrIndex())
    return false;
  if (isOneOf<SubFOp, SubIOp>(node))
    return position == 0;
  return isOneOf<AddFOp, MulFOp, MaximumFOp, MinimumFOp, MaxNumFOp, MinNumFOp,
                 AddIOp, MulIOp, AndIOp, OrIOp, XOrIOp, MaxSIOp, MinSIOp,
                 MaxUIOp, MinUIOp, complex::AddOp, complex::MulOp>(node);
}

bool scalpel::isOrderFreeReduction(const Body &body) {
  SmallVector<bool> readsInit;
  for (const Node &node : body.nodes)
    readsInit.push_back(
        node.kind == Node::Init ||
        llvm::any_of(node.operands, [&](NodeId id) { return readsInit[id]; }));

  return llvm::all_of(llvm::seq<unsigned>(body.yields.size()), [&](unsigned i) {
    const Node &node = body.nodes[body.yields[i]];
    return llvm::any_of(llvm::seq(2U), [&](unsigned position) {
      return accumulatesInto(node, position) &&
             node.operands[position] == body.numInputs + i &&
             !readsInit[node.operands[1 - position]];
    });
  });
}

void scalpel::adaptBodyToReduce(RewriterBase &rewriter, Block &body,
                                linalg::LinalgOp target,
                                ArrayRef<NodeId> inputs,
                                ArrayRef<unsigned> loops) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(body))) {
    if (isOpTriviallyDead(&op)) {
      rewriter.eraseOp(&op);
    } else if (auto index = dyn_cast<linalg::IndexOp>(op)) {
      uint64_t position = llvm::find(loops, index.getDim()) - loops.begin();
      rewriter.modifyOpInPlace(index, [&] { index.setDim(position); });
    }
  }

  unsigned numOld = target.getNumDpsInputs();
  SmallVector<Value> replacements(target->getOperands().take_front(numOld));
  for (NodeId id : llvm::reverse(inputs)) {
    BlockArgument old = body.getArgument(id);
    replacements[id] = body.insertArgument(numOld, old.getType(), old.getLoc());
  }
  for (auto [id, replacement] : llvm::enumerate(replacements)) {
    BlockArgument old = body.getArgument(id);
    bool fits = old.getType() == replacement.getType();
    rewriter.replaceAllUsesWith(old, fits ? replacement : Value());
  }
  body.eraseArguments(0, numOld);
}
