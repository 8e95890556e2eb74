//===- Cell.cpp - Decides which subsets can leave a loop ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cell.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "scalpel/Analysis/SubsetIndex.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::hoist;

bool Planning::isPredictable(Block *block) const {
  while (auto branch = dyn_cast<scf::IfOp>(block->getParentOp())) {
    if (invariants.classify(branch.getCondition()) != Mobility::Free)
      return false;
    block = branch->getBlock();
  }
  return block != loop.getBody() || loop.canPredictStart() ||
         loop.isProvenToRun(facts);
}

namespace {
struct Candidate {
  Cell cell;
  Subset subset;

  const Access &getAny() const { return cell.read ? cell.read : cell.write; }
  StringRef getNoun() const {
    if (!cell.read)
      return "write";
    return cell.write ? "pair" : "read";
  }
};

class CellPlanner {
public:
  CellPlanner(Planning &planning, ArrayRef<Obstacle> obstacles)
      : planning(planning), invariants(planning.invariants),
        obstacles(obstacles) {}

  void add(const Event &event);
  std::vector<Cell> plan(const Gate &gate, FindAlias findAlias);

private:
  Key getKey(const Access &access, const Subset &subset);
  Operation *findOtherView(const Cell &cell);
  Refusal explainConflict(const Candidate &candidate, unsigned other) const;
  std::optional<Refusal> findRefusal(unsigned number, const SubsetIndex &index,
                                     FindAlias findAlias);
  OrRefusal<Gate> findGate(const Candidate &candidate, const Access &chosen);
  std::optional<Refusal> setGates(Candidate &candidate, const Gate &outer);

  Planning &planning;
  Invariants &invariants;
  ArrayRef<Obstacle> obstacles;
  SmallVector<Candidate, 1> candidates;
  llvm::SmallDenseMap<Key, unsigned, 2> byKey;
};
} // namespace

static bool isKnown(const Subset &subset) {
  return llvm::none_of(subset, [](const Span &span) {
    return span.offset.isUnknown() || span.size.isUnknown() ||
           span.stride.isUnknown();
  });
}

/// Accesses with one key move the same elements to the same places of a value.
Key CellPlanner::getKey(const Access &access, const Subset &subset) {
  Key key;
  if (!isKnown(subset)) {
    appendToKey(key, access.op);
    return key;
  }
  appendToKey(key, access.getPartType().getAsOpaquePointer());
  for (const Span &span : subset) {
    for (const IndexExpr *part : {&span.offset, &span.size, &span.stride})
      appendToKey(key, *part);
    key.push_back(span.vectorDim);
  }
  ValueNumbering &numbers = planning.numbers;
  key.push_back(numbers.get(access.getMask()));
  // No write broadcasts, so nothing is lost by keeping such paddings apart.
  VectorTransferOpInterface transfer = access.getTransfer();
  bool broadcasts = transfer && transfer.hasBroadcastDim();
  key.push_back(numbers.get(broadcasts ? access.getPadding() : Value()));
  return key;
}

void CellPlanner::add(const Event &event) {
  const Access &access = event.access;
  Subset subset = getFootprint(access, planning.facts).subset;
  auto [entry, isNew] =
      byKey.try_emplace(getKey(access, subset), candidates.size());
  if (isNew)
    candidates.emplace_back().subset = std::move(subset);
  Cell &cell = candidates[entry->second].cell;
  for (unsigned dim : getOverrunDims(access, planning.facts))
    if (!llvm::is_contained(cell.overrunDims, dim))
      cell.overrunDims.push_back(dim);
  cell.events.push_back(event);
  Access &chosen = access.isWrite() ? cell.write : cell.read;
  if (!chosen || invariants.getDepth(access.getBlock()) <
                     invariants.getDepth(chosen.getBlock()))
    chosen = access;
}

/// What sets two accesses apart that have the same offsets and sizes, or null.
static const char *findMismatch(const Candidate &a, const Candidate &b) {
  auto areEqual = [](const IndexExpr &x, const IndexExpr &y) {
    return (x - y).isZero();
  };
  bool isPermuted = false;
  for (auto [x, y] : llvm::zip_equal(a.subset, b.subset)) {
    if (!areEqual(x.offset, y.offset) || !areEqual(x.size, y.size) ||
        !areEqual(x.stride, y.stride))
      return nullptr;
    isPermuted |= x.vectorDim != y.vectorDim;
  }
  if (a.getAny().getPartType() != b.getAny().getPartType())
    return "as another type";
  if (isPermuted)
    return "with another permutation map";
  return a.getAny().getMask() || b.getAny().getMask() ? "under another mask"
                                                      : nullptr;
}

/// It is the view that ends a transfer, not the buffer under it. So where one
/// may overrun, all have to go through the same view.
Operation *CellPlanner::findOtherView(const Cell &cell) {
  if (cell.overrunDims.empty() || !cell.read.isOnBuffer())
    return nullptr;
  unsigned view = planning.numbers.get(cell.read.source->get());
  for (const Event &event : cell.events)
    if (planning.numbers.get(event.access.source->get()) != view)
      return event.access.inner;
  return nullptr;
}

Refusal CellPlanner::explainConflict(const Candidate &candidate,
                                     unsigned other) const {
  const char *mismatch = nullptr;
  Obstacle obstacle;
  if (other < candidates.size()) {
    const Candidate &rival = candidates[other];
    const Access &access =
        rival.cell.write ? rival.cell.write : rival.cell.read;
    obstacle = {access.inner, rival.subset, access.isWrite()};
    mismatch = findMismatch(candidate, rival);
  } else {
    obstacle = obstacles[other - candidates.size()];
  }
  Block *block = obstacle.op->getBlock();
  if (isa<vector::MaskOp>(block->getParentOp()))
    block = block->getParentOp()->getBlock();
  Operation *around = invariants.isOwn(block) ? nullptr : block->getParentOp();
  return Refusal([at = candidate.getAny().inner, noun = candidate.getNoun(),
                  subset = candidate.subset, obstacle, mismatch,
                  around](Notes &notes) {
    SubsetPrinter printer;
    notes.push_back(
        {at->getLoc(),
         llvm::formatv(
             "this {0} stays: its elements ({1}) may meet another access", noun,
             printer.print(subset))});
    std::string what = "the whole value";
    if (mismatch)
      what = std::string("them ") + mismatch;
    else if (obstacle.subset)
      what = printer.print(*obstacle.subset);
    if (around)
      what += llvm::formatv(", inside {0}", around->getName());
    notes.push_back(
        {obstacle.op->getLoc(),
         llvm::formatv("this {0} {1} {2}", obstacle.op->getName(),
                       obstacle.isWrite ? "writes" : "reads", what)});
  });
}

/// Why the subset of a candidate that has a read cannot be held in a value.
std::optional<Refusal> CellPlanner::findRefusal(unsigned number,
                                                const SubsetIndex &index,
                                                FindAlias findAlias) {
  const Candidate &candidate = candidates[number];
  const Cell &cell = candidate.cell;
  Operation *at = cell.read.inner;
  for (const Access &access : {cell.read, cell.write}) {
    SmallVector<Value> operands =
        access ? access.getAddressOperands() : SmallVector<Value>();
    if (invariants.classify(operands) == Mobility::Varies)
      return Refusal(at,
                     "this {0} stays: its place, mask or padding changes "
                     "from one iteration to the next",
                     candidate.getNoun())
          .then(invariants.explainVariance(operands));
  }
  if (cell.write && llvm::any_of(candidate.subset, [](const Span &span) {
        return span.stride.isZero() && span.size.getConstant() != 1;
      }))
    return Refusal(
        at, "this pair stays: with a stride of 0, its elements share a place");
  if (Operation *other = findOtherView(cell))
    return Refusal(at, "this {0} stays: it may run past the end of its view",
                   candidate.getNoun())
        .then({other, "this {0} goes through another view", other->getName()});
  if (Operation *alias = findAlias ? findAlias(!cell.write) : nullptr)
    return Refusal(
               at,
               "this {0} stays: another op in the loop may touch its memory",
               candidate.getNoun())
        .then({alias,
               "this {0} may reach the same buffer; only allocations and "
               "arguments with llvm.noalias are known to be apart",
               alias->getName()});
  if (std::optional<unsigned> other = index.findConflict(number))
    return explainConflict(candidate, *other);
  return std::nullopt;
}

/// The blocks of the accesses that `chosen` stands for.
OrRefusal<Gate> CellPlanner::findGate(const Candidate &candidate,
                                      const Access &chosen) {
  auto getNumbers = [&](const Access &access) {
    return llvm::map_to_vector(access.getAddressOperands(), [&](Value value) {
      return planning.numbers.get(value);
    });
  };
  auto isCovered = [&](Block *block) {
    while (invariants.getDepth(block) > invariants.getDepth(chosen.getBlock()))
      block = isa<scf::IfOp>(block->getParentOp())
                  ? block->getParentOp()->getBlock()
                  : planning.loop.getEntry();
    return block == chosen.getBlock();
  };
  llvm::SmallSetVector<Block *, 1> blocks;
  blocks.insert(chosen.getBlock());
  for (const Event &event : candidate.cell.events) {
    const Access &access = event.access;
    if (access.isWrite() != chosen.isWrite() || isCovered(access.getBlock()))
      continue;
    if (invariants.classify(chosen.getAddressOperands()) != Mobility::Free &&
        getNumbers(access) != getNumbers(chosen))
      return Refusal(chosen.inner,
                     "this {0} stays: computing its operands may trap",
                     candidate.getNoun())
          .then({access.inner,
                 "this access to the same elements does without them"});
    if (chosen.isOnBuffer() &&
        planning.numbers.get(access.source->get()) !=
            planning.numbers.get(chosen.source->get()) &&
        !isInBounds(chosen, planning.facts))
      return Refusal(chosen.inner,
                     "this {0} stays: it is not proven to lie within its view",
                     candidate.getNoun())
          .then({access.inner,
                 "this access to the same elements goes through another"});
    blocks.insert(access.getBlock());
  }
  return Gate(blocks.getArrayRef());
}

std::optional<Refusal> CellPlanner::setGates(Candidate &candidate,
                                             const Gate &outer) {
  Cell &cell = candidate.cell;
  auto isSafe = [&](const Access &access) {
    return invariants.classify(access.getAddressOperands()) == Mobility::Free &&
           isInBounds(access, planning.facts);
  };
  bool isReadSafe = isSafe(cell.read);
  OrRefusal<Gate> readGate =
      isReadSafe ? outer : findGate(candidate, cell.read);
  if (!readGate)
    return readGate.takeRefusal();
  cell.readGate = *readGate;
  for (Block *block : isReadSafe ? ArrayRef<Block *>() : *readGate) {
    Operation *decider = invariants.getAssertBefore(cell.read);
    if (!decider && planning.isPredictable(block))
      continue;
    decider = decider ? decider : block->getParentOp();
    if (invariants.classify(cell.read.getAddressOperands()) != Mobility::Free ||
        failed(planBoundsTest(cell, planning.facts)))
      return Refusal(cell.read.inner,
                     "this {0} stays: it is not proven to be in bounds, and it "
                     "may never run",
                     candidate.getNoun())
          .then({decider,
                 "what this {0} decides is not known ahead of the loop",
                 decider->getName()});
    cell.readGate = outer;
    break;
  }

  // Writing back what was read does nothing to a tensor, but is a store to a
  // buffer.
  if (!cell.write ||
      (isReadSafe && !cell.write.isOnBuffer() && isSafe(cell.write)))
    return std::nullopt;
  OrRefusal<Gate> writeGate = findGate(candidate, cell.write);
  if (!writeGate)
    return writeGate.takeRefusal();
  cell.writeGate = *writeGate;
  return std::nullopt;
}

std::vector<Cell> CellPlanner::plan(const Gate &gate, FindAlias findAlias) {
  SmallVector<SubsetIndex::Entry> entries;
  for (const Candidate &candidate : candidates)
    entries.push_back(
        {&candidate.subset, static_cast<bool>(candidate.cell.write)});
  for (const Obstacle &obstacle : obstacles)
    entries.push_back(
        {obstacle.subset ? &*obstacle.subset : nullptr, obstacle.isWrite});
  SubsetIndex index(entries, candidates.front().subset.size(),
                    planning.facts.getAlgebra());

  SmallVector<Cell *> leaving;
  for (auto [number, candidate] : llvm::enumerate(candidates)) {
    Cell &cell = candidate.cell;
    // A lone access that moves with the loop is no near miss.
    if (!cell.read ||
        (!cell.write && invariants.classify(cell.read.getAddressOperands()) ==
                            Mobility::Varies))
      continue;
    std::optional<Refusal> refusal = findRefusal(number, index, findAlias);
    if (!refusal)
      refusal = setGates(candidate, gate);
    if (refusal)
      planning.stayed.push_back({cell.read.inner, std::move(*refusal)});
    else
      leaving.push_back(&cell);
  }

  std::vector<Cell> cells;
  cells.reserve(leaving.size());
  for (Cell *cell : leaving) {
    planPadding(*cell, planning);
    cells.push_back(std::move(*cell));
  }
  return cells;
}

std::vector<Cell> hoist::planCells(Planning &planning, ArrayRef<Event> events,
                                   ArrayRef<Obstacle> obstacles,
                                   const Gate &gate, FindAlias findAlias) {
  if (events.empty())
    return {};
  CellPlanner planner(planning, obstacles);
  for (const Event &event : events)
    planner.add(event);
  return planner.plan(gate, findAlias);
}
