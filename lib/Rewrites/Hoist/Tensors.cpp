//===- Tensors.cpp - Follows tensors through a loop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cell.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

/// How many regions, and how many slices of slices, a tensor is followed into.
static constexpr unsigned kMaxNesting = 16;

namespace {
/// One state of a tensor.
struct Version {
  Value value;
  Block *scope;
  /// The write that makes it, if one does.
  Access write = {};
};

/// The states that a tensor goes through in one iteration, as a sequence of
/// writes to parts of it. Each of its values is used by the next state, and may
/// be read besides.
class History {
public:
  /// Adds the states from where `end` derives from up to `end`, which is used
  /// in `block`, and returns that start. The search ends at `stop` at the
  /// latest.
  Value trace(OpOperand &end, Block *block, Value stop = {});

  /// Adds the states of an iteration, and returns the number of the iter_arg
  /// that ends up in `result`.
  std::optional<unsigned> trace(Loop loop, unsigned result);

  void add(Value value, Block *scope) { versions.push_back({value, scope}); }

  /// Plans the cells in the tensor, and the cells within those.
  std::vector<Cell> plan(Planning &planning, const Gate &gate,
                         unsigned depth) const;

  ArrayRef<Version> getVersions() const { return versions; }

  /// Where the last trace ended in vain.
  Value deadEnd;

private:
  Value traceBack(OpOperand &end, Block *block, Value stop, unsigned depth);
  Value traceIntoBranches(OpResult result, unsigned depth);
  std::optional<unsigned> traceIntoLoop(Loop loop, unsigned result,
                                        unsigned depth);
  void reverseFrom(size_t first) {
    std::reverse(versions.begin() + first, versions.end());
  }

  SmallVector<Version, 4> versions;
  /// The uses that lead from one state to the next.
  llvm::SmallPtrSet<OpOperand *, 8> links;
};
} // namespace

/// Like `trace`, but adds the states last to first.
Value History::traceBack(OpOperand &end, Block *block, Value stop,
                         unsigned depth) {
  links.insert(&end);
  Value value = end.get();
  while (value != stop && isa<OpResult>(value) &&
         value.getParentBlock() == block) {
    auto result = cast<OpResult>(value);
    Operation *op = result.getOwner();
    std::optional<Access> access = Access::match(op);
    if (access && access->isWrite()) {
      versions.push_back({value, block, *access});
      links.insert(access->source);
      value = access->source->get();
      continue;
    }
    if (depth == kMaxNesting || !(isa<scf::IfOp>(op) || Loop::classof(op)))
      break;
    add(value, block);
    Value earlier;
    if (isa<scf::IfOp>(op)) {
      earlier = traceIntoBranches(result, depth + 1);
    } else if (auto iterArg = traceIntoLoop(Loop(op), result.getResultNumber(),
                                            depth + 1)) {
      OpOperand &init = Loop(op).getInits()[*iterArg];
      links.insert(&init);
      earlier = init.get();
    }
    if (!earlier)
      break;
    value = earlier;
  }
  return deadEnd = value;
}

Value History::traceIntoBranches(OpResult result, unsigned depth) {
  auto traceBranch = [&](unsigned region) {
    Block &block = result.getOwner()->getRegion(region).front();
    return traceBack(block.back().getOpOperand(result.getResultNumber()),
                     &block, {}, depth);
  };
  Value start = traceBranch(1);
  return traceBranch(0) == start ? start : Value();
}

std::optional<unsigned> History::traceIntoLoop(Loop loop, unsigned result,
                                               unsigned depth) {
  Block *entry = loop.getEntry(), *body = loop.getBody();
  size_t first = versions.size();
  OpOperand &forwarded = loop.getForwarded().getBase()[result];
  auto start = dyn_cast<BlockArgument>(traceBack(forwarded, entry, {}, depth));
  if (!start || start.getOwner() != entry)
    return std::nullopt;
  add(start, entry);
  if (!loop.isWhile())
    return start == loop.getIterArgs()[result] ? std::optional(result)
                                               : std::nullopt;

  size_t middle = versions.size();
  OpOperand &yielded = body->back().getOpOperand(start.getArgNumber());
  if (traceBack(yielded, body, {}, depth) != body->getArgument(result))
    return std::nullopt;
  add(body->getArgument(result), body);
  std::rotate(versions.begin() + first, versions.begin() + middle,
              versions.end());
  return start.getArgNumber();
}

Value History::trace(OpOperand &end, Block *block, Value stop) {
  size_t first = versions.size();
  Value start = traceBack(end, block, stop, 0);
  reverseFrom(first);
  return start;
}

std::optional<unsigned> History::trace(Loop loop, unsigned result) {
  std::optional<unsigned> iterArg = traceIntoLoop(loop, result, 0);
  reverseFrom(0);
  return iterArg;
}

/// Adds the states of the slice that `cell` holds. Fails unless each write puts
/// back an update of what the slice held just before.
static LogicalResult traceSlice(const Cell &cell, History &history) {
  llvm::SmallDenseSet<Value> current;
  Version stored = {};
  for (const Event &event : cell.events) {
    if (!event.access.isWrite()) {
      history.add(event.access.op->getResult(0), event.scope);
      current.insert(event.access.op->getResult(0));
      continue;
    }
    Value stop = stored.scope == event.scope ? stored.value : Value();
    Value start = history.trace(*event.access.stored, event.scope, stop);
    if (start != stop && !current.contains(start))
      return failure();
    current.clear();
    stored = {event.access.stored->get(), event.scope};
  }
  return success();
}

/// Explains why the subsets of `tensor` stay, if it has any.
static void reportDeadEnd(Planning &planning, Value tensor, Value deadEnd) {
  for (OpOperand &use : tensor.getUses()) {
    std::optional<Access> read = Access::match(use.getOwner());
    if (!read || read->isWrite() ||
        !planning.invariants.isOwn(read->getBlock()))
      continue;
    Operation *op = deadEnd.getDefiningOp();
    Refusal cause =
        op ? Refusal(op, "the tensor that goes on comes from this {0}",
                     op->getName())
           : Refusal(&planning.loop.getBody()->back(),
                     "this passes another tensor on in its place");
    planning.stayed.push_back(
        {read->inner,
         Refusal(read->inner, "this read stays: its tensor is replaced as a "
                              "whole, and not updated part by part")
             .then(std::move(cause))});
  }
}

static void planParts(Planning &planning, Cell &cell, unsigned depth) {
  History history;
  Value slice = cell.read.op->getResult(0);
  if (failed(traceSlice(cell, history)))
    return reportDeadEnd(planning, slice, history.deadEnd);
  for (const Version &version : history.getVersions())
    if (version.value != slice)
      planning.invariants.setSameShape(version.value, slice);
  cell.parts = history.plan(planning, cell.readGate, depth);
}

std::vector<Cell> History::plan(Planning &planning, const Gate &gate,
                                unsigned depth) const {
  SmallVector<Event> events;
  SmallVector<Obstacle, 1> obstacles;
  auto addAccess = [&](const Access &access, Block *scope) {
    if (planning.invariants.isOwn(access.getBlock()))
      events.push_back({access, scope});
    else
      obstacles.push_back({access.inner,
                           getFootprint(access, planning.facts).subset,
                           access.isWrite()});
  };
  for (const Version &version : versions) {
    if (version.write)
      addAccess(version.write, version.scope);
    size_t first = events.size();
    for (OpOperand &use : version.value.getUses()) {
      if (links.contains(&use) ||
          isa<tensor::DimOp, tensor::RankOp>(use.getOwner()))
        continue;
      std::optional<Access> access = Access::match(use.getOwner());
      if (access && !access->isWrite() && access->source == &use)
        addAccess(*access, version.scope);
      else
        obstacles.push_back({use.getOwner(), std::nullopt, false});
    }
    // The latest use comes first in the list.
    std::reverse(events.begin() + first, events.end());
  }

  std::vector<Cell> cells = planCells(planning, events, obstacles, gate);
  for (Cell &cell : cells)
    if (cell.read.isSlice() && depth < kMaxNesting)
      planParts(planning, cell, depth + 1);
  return cells;
}

std::vector<CarriedTensor> hoist::planTensors(Planning &planning) {
  Loop loop = planning.loop;
  std::vector<CarriedTensor> tensors;
  SmallVector<History, 1> histories;
  for (OpResult result : loop.getResults()) {
    if (!isa<RankedTensorType>(result.getType()))
      continue;
    unsigned number = result.getResultNumber();
    History history;
    std::optional<unsigned> iterArg = history.trace(loop, number);
    if (!iterArg) {
      reportDeadEnd(planning,
                    loop.getBody()->getArgument(number + !loop.isWhile()),
                    history.deadEnd);
      continue;
    }
    // One tensor's subsets may be placed by the dims of another.
    Value init = loop.getInits()[*iterArg].get();
    for (const Version &version : history.getVersions())
      planning.invariants.setSameShape(version.value, init);
    tensors.push_back({*iterArg, number, {}});
    histories.push_back(std::move(history));
  }
  for (auto [tensor, history] : llvm::zip_equal(tensors, histories))
    tensor.cells = history.plan(planning, {}, 0);
  llvm::erase_if(tensors, [](const CarriedTensor &tensor) {
    return tensor.cells.empty();
  });
  return tensors;
}
