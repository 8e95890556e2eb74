//===- BodyMatch.cpp - Lays the body of an entry over that of a target ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BodyMatch.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::scalpel;

static constexpr NodeId unbound = -1;

static bool isCommutative(const Node &node) {
  return node.operands.size() == 2 &&
         (node.name->hasTrait<OpTrait::IsCommutative>() ||
          node.name->getTypeID() == TypeID::get<complex::AddOp>() ||
          node.name->getTypeID() == TypeID::get<complex::MulOp>());
}

static bool isSameOp(const Node &want, const Node &have) {
  return want.kind == Node::Scalar && want.name == have.name &&
         want.type == have.type && want.attributes == have.attributes;
}

/// The operands at which a match can go on without `node`. Only leaves may be
/// left behind, so that an edit stands for one op.
static SmallVector<NodeId, 3> getWaysAround(const Body &body,
                                            const Node &node) {
  constexpr size_t maxOperands = 3;
  if (node.operands.size() > maxOperands)
    return {};
  SmallVector<NodeId, 3> ops = node.operands;
  llvm::erase_if(ops,
                 [&](NodeId id) { return body.nodes[id].operands.empty(); });
  if (ops.empty())
    return node.operands;
  ops.resize(llvm::all_equal(ops) ? 1 : 0);
  return ops;
}

namespace {
/// A node of the pattern, and the node of the target that has to equal it.
struct Goal {
  NodeId want, have;
  std::optional<NodeId> user;
};

struct State {
  BodyMatch match;
  SmallVector<Goal, 6> goals;
};

/// A backtracking search. Each step takes its state by value, and returns
/// whether a match was accepted.
struct Matcher {
  bool solve(State state);
  bool bindUnusedInputs(BodyMatch match);
  bool matchLeaf(State state, Goal goal);
  bool matchOperands(const State &state, Goal goal);
  bool matchWithEdit(const State &state, Goal goal);

  const Body &pattern, &target;
  unsigned numEdits;
  function_ref<bool(const BodyMatch &)> accept;
};
} // namespace

bool Matcher::solve(State state) {
  if (state.goals.empty())
    return state.match.edits.size() == numEdits &&
           bindUnusedInputs(std::move(state.match));
  Goal goal = state.goals.pop_back_val();
  const Node &want = pattern.nodes[goal.want];
  const Node &have = target.nodes[goal.have];

  if (want.constant && want.constant == have.constant)
    return solve(std::move(state));
  if (isSameOp(want, have) ? matchOperands(state, goal)
                           : matchLeaf(state, goal))
    return true;
  return state.match.edits.size() < numEdits && matchWithEdit(state, goal);
}

/// The window of a pooling op is such an input: it only has a shape.
bool Matcher::bindUnusedInputs(BodyMatch match) {
  NodeId *input = llvm::find(match.inputs, unbound);
  if (input == match.inputs.end())
    return accept(match);
  if (pattern.nodes[input - match.inputs.begin()].used)
    return false;
  return llvm::any_of(llvm::seq(target.numInputs), [&](NodeId id) {
    *input = id;
    return bindUnusedInputs(match);
  });
}

bool Matcher::matchLeaf(State state, Goal goal) {
  const Node &want = pattern.nodes[goal.want];
  const Node &have = target.nodes[goal.have];
  if (want.kind == Node::Input) {
    NodeId &bound = state.match.inputs[goal.want];
    if (!have.canBeInput() || have.type != want.type ||
        (bound != unbound && bound != goal.have))
      return false;
    bound = goal.have;
  } else if (want.kind == Node::Index && have.kind == Node::Index) {
    state.match.loops.emplace_back(want.loop, have.loop);
  } else if (want.kind != Node::Init || have.kind != Node::Init) {
    return false;
  }
  return solve(std::move(state));
}

bool Matcher::matchOperands(const State &state, Goal goal) {
  const Node &want = pattern.nodes[goal.want];
  auto matchInOrder = [&](ArrayRef<NodeId> operands) {
    State next = state;
    for (auto [wanted, had] : llvm::zip_equal(want.operands, operands))
      next.goals.push_back({wanted, had, goal.have});
    return solve(std::move(next));
  };
  ArrayRef<NodeId> operands = target.nodes[goal.have].operands;
  return matchInOrder(operands) ||
         (isCommutative(want) && operands[0] != operands[1] &&
          matchInOrder({operands[1], operands[0]}));
}

bool Matcher::matchWithEdit(const State &state, Goal goal) {
  const Node &want = pattern.nodes[goal.want];
  const Node &have = target.nodes[goal.have];
  auto skipTo = [&](Edit edit, Goal rest) {
    State next = state;
    next.match.edits.push_back(edit);
    next.goals.push_back(rest);
    return solve(std::move(next));
  };

  if (!isSameOp(want, have) && want.type == have.type &&
      want.operands.size() == have.operands.size()) {
    State next = state;
    next.match.edits.push_back({Edit::Other, goal.want, goal.have});
    if (want.kind == Node::Input && have.kind == Node::Init)
      next.match.inputs[goal.want] = goal.have;
    if (matchOperands(next, goal))
      return true;
  }
  for (NodeId operand : getWaysAround(target, have))
    if (skipTo({Edit::Extra, goal.want, goal.have, operand, goal.user},
               {goal.want, operand, goal.have}))
      return true;
  return llvm::any_of(getWaysAround(pattern, want), [&](NodeId operand) {
    return skipTo({Edit::Missing, goal.want, goal.have},
                  {operand, goal.have, goal.user});
  });
}

bool scalpel::matchBody(const Body &pattern, const Body &target,
                        unsigned numEdits,
                        function_ref<bool(const BodyMatch &)> accept) {
  State state;
  state.match.inputs.assign(pattern.numInputs, unbound);
  state.goals.push_back({pattern.yields.front(), target.yields.front(), {}});
  return Matcher{pattern, target, numEdits, accept}.solve(std::move(state));
}
