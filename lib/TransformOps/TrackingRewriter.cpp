//===- TrackingRewriter.cpp - Keeps handles right while rewriting ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TrackingRewriter.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Holds the erased ops that the interpreter may still point to, until it ends.
/// It walks dead handles when it checks a consumed one, and `transform.foreach`
/// hands out the ops that its handle held at the start.
class mlir::scalpel::Graveyard : public transform::TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Graveyard)

  explicit Graveyard(transform::TransformState &state) : Extension(state) {}

  static Graveyard &get(transform::TransformState &state) {
    Graveyard *graveyard = state.getExtension<Graveyard>();
    return graveyard ? *graveyard : state.addExtension<Graveyard>();
  }

  using Extension::replacePayloadOp;
  using Extension::replacePayloadValue;

  void bury(Operation *op) {
    op->dropAllReferences();
    op->remove();
    buried.emplace_back(op);
  }

  /// Records what became of `op`, which is or lies in an op to be buried.
  void setHeir(Operation *op, Operation *heir) { heirs[op] = heir; }

  /// `op` itself if it is alive, else the op that stands for it, or null.
  Operation *resolve(Operation *op) const {
    auto entry = heirs.find(op);
    if (entry == heirs.end())
      return op;
    for (; entry != heirs.end(); entry = heirs.find(op))
      op = entry->second;
    // Another transform op may have freed the heir since; handles then lost it.
    SmallVector<Value> handles;
    return succeeded(getTransformState().getHandlesForPayloadOp(
               op, handles, /*includeOutOfScope=*/true))
               ? op
               : nullptr;
  }

private:
  SmallVector<OwningOpRef<Operation *>> buried;
  DenseMap<Operation *, Operation *> heirs;
};

TrackingRewriter::TrackingRewriter(transform::TransformOpInterface transformOp,
                                   transform::TransformState &state)
    : RewriterBase(transformOp->getContext()), transformOp(transformOp),
      state(state), graveyard(Graveyard::get(state)) {
  setListener(this);
  if (transform::isHandleConsumed(transformOp->getOperand(0), transformOp))
    consumedHandle = transformOp->getOperand(0);
}

TrackingRewriter::Pin TrackingRewriter::pin(Operation *op) {
  Pin pin = pinned.size();
  pinned.push_back(op ? graveyard.resolve(op) : nullptr);
  if (pinned.back())
    pinsOfOp[pinned.back()].push_back(pin);
  return pin;
}

void TrackingRewriter::replaceAllUsesWith(Value from, Value to) {
  if (from == to)
    return;
  (void)graveyard.replacePayloadValue(from, to);
  if (to)
    from.replaceAllUsesWith(to);
}

void TrackingRewriter::replaceOp(Operation *op, ValueRange newValues) {
  replaceAllUsesWith(op->getResults(), newValues);
  retire(op, heirs.lookup(op));
}

void TrackingRewriter::replaceOp(Operation *op, Operation *newOp) {
  replaceAllUsesWith(op->getResults(), newOp->getResults());
  retire(op, newOp);
}

void TrackingRewriter::eraseOp(Operation *op) { retire(op, nullptr); }

void TrackingRewriter::notifyBlockInserted(Block *block, Region *previous,
                                           Region::iterator previousIt) {
  Operation *from = previous ? previous->getParentOp() : nullptr;
  Operation *to = block->getParentOp();
  if (from && to && from != to && from->getName() == to->getName())
    heirs[from] = to;
}

void TrackingRewriter::notifyBlockErased(Block *block) {
  for (Value argument : block->getArguments())
    (void)graveyard.replacePayloadValue(argument, nullptr);
}

/// Takes `op` and all that it holds out of the payload.
void TrackingRewriter::retire(Operation *op, Operation *heir) {
  assert(op->use_empty() && "erasing an op that is still in use");
  if (getInsertionBlock() == op->getBlock() &&
      getInsertionPoint() == op->getIterator())
    setInsertionPointAfter(op);

  bool isHeld = false;
  op->walk([&](Operation *nested) {
    for (Region &region : nested->getRegions())
      for (Block &block : region)
        notifyBlockErased(&block);
    for (Value result : nested->getResults())
      (void)graveyard.replacePayloadValue(result, nullptr);
    isHeld |= handOver(nested, nested == op ? heir : nullptr);
  });
  if (isHeld)
    graveyard.bury(op);
  else
    op->erase();
}

/// Points the pins and handles of `op` to `heir`. Returns whether the
/// interpreter may look at `op` again.
bool TrackingRewriter::handOver(Operation *op, Operation *heir) {
  heirs.erase(op);
  if (auto entry = pinsOfOp.find(op); entry != pinsOfOp.end()) {
    SmallVector<Pin, 2> pins = std::move(entry->second);
    pinsOfOp.erase(entry);
    for (Pin pin : pins)
      pinned[pin] = heir;
    if (heir)
      pinsOfOp[heir].append(pins);
  }

  // The consumed handle keeps stale pointers, which new ops may come to share.
  SmallVector<Value, 4> handles;
  (void)state.getHandlesForPayloadOp(op, handles, /*includeOutOfScope=*/true);
  llvm::erase(handles, consumedHandle);
  if (handles.empty())
    return false;

  llvm::erase_if(handles, [&](Value handle) { return !isReadAgain(handle); });
  auto admitsHeir = [&](Value handle) {
    DiagnosedSilenceableFailure check =
        cast<transform::TransformHandleTypeInterface>(handle.getType())
            .checkPayload(handle.getLoc(), heir);
    bool admitted = check.succeeded();
    (void)check.silence();
    return admitted;
  };
  if (handles.empty() || (heir && !llvm::all_of(handles, admitsHeir)))
    heir = nullptr;
  if (!handles.empty())
    (void)graveyard.replacePayloadOp(op, heir);
  graveyard.setHeir(op, heir);
  return true;
}

/// Whether a transform op may read `handle` after this one, or is still at it.
bool TrackingRewriter::isReadAgain(Value handle) {
  auto [entry, isNew] = readAgain.try_emplace(handle, true);
  Block *block = handle.getParentBlock();
  Operation *current = block->findAncestorOpInBlock(*transformOp);
  // A handle of a calling sequence: where that has got to is not known here.
  if (!isNew || !current)
    return entry->second;

  bool runsOnce = true;
  for (Operation *op = transformOp; op != current; op = op->getParentOp())
    runsOnce &= isa<transform::SequenceOp>(op->getParentOp());
  entry->second = llvm::any_of(handle.getUsers(), [&](Operation *user) {
    if (user == transformOp)
      return !runsOnce;
    Operation *ancestor = block->findAncestorOpInBlock(*user);
    return !ancestor || !ancestor->isBeforeInBlock(current);
  });
  return entry->second;
}
