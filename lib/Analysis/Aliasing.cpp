//===- Aliasing.cpp - Which buffers may share memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/Aliasing.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::scalpel;

/// These keep each query short, whatever the size of the function.
static constexpr unsigned kMaxSources = 64;
static constexpr unsigned kMaxCallDepth = 8;

/// The buffer that the first result of `op` is a view of, or null.
static Value getViewed(Operation *op) {
  if (isa<memref::TransposeOp>(op))
    return op->getOperand(0);
  auto view = dyn_cast<ViewLikeOpInterface>(op);
  return view && view.getViewDest() == op->getResult(0) ? view.getViewSource()
                                                        : Value();
}

/// Appends the buffers that `buffer` may be, or be a view of.
static LogicalResult appendSources(Value buffer, SmallVectorImpl<Value> &all) {
  auto result = dyn_cast<OpResult>(buffer);
  auto argument = dyn_cast<BlockArgument>(buffer);
  Operation *op =
      result ? result.getOwner() : argument.getOwner()->getParentOp();
  if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    auto loop = cast<LoopLikeOpInterface>(op);
    unsigned n =
        result ? result.getResultNumber() : argument.getArgNumber() - 1;
    all.append({loop.getInits()[n], loop.getYieldedValues()[n]});
    return success();
  }
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    unsigned n = result ? result.getResultNumber() : argument.getArgNumber();
    if (argument && argument.getOwner() == loop.getBeforeBody())
      all.append({loop.getInits()[n], loop.getYieldedValues()[n]});
    else
      all.push_back(loop.getConditionOp().getArgs()[n]);
    return success();
  }
  if (!result)
    return failure();
  if (isa<scf::IfOp, scf::IndexSwitchOp, affine::AffineIfOp>(op)) {
    for (Region &region : op->getRegions())
      all.push_back(
          region.front().getTerminator()->getOperand(result.getResultNumber()));
    return success();
  }
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    all.append({select.getTrueValue(), select.getFalseValue()});
    return success();
  }
  Value viewed = getViewed(op);
  if (viewed)
    all.push_back(viewed);
  return success(static_cast<bool>(viewed));
}

/// Whether `op` runs in the thread that entered `region`.
static bool isSequentialIn(Operation *op, Region *region) {
  for (; op->getParentRegion() != region; op = op->getParentOp())
    if (!isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp,
             vector::MaskOp>(op->getParentOp()))
      return false;
  return true;
}

/// Whether no value of `type` refers to memory.
static bool isPlain(Type type) {
  return isa<IntegerType, IndexType, FloatType, ComplexType, VectorType>(type);
}

/// Whether `op` uses the contents or the shape of `buffer`, and keeps no
/// reference to it.
static bool onlyAccesses(Operation *op, Value buffer) {
  if (isa<memref::DimOp>(op) || (op->hasTrait<OpTrait::ReturnLike>() &&
                                 isa<FunctionOpInterface>(op->getParentOp())))
    return true;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  // Any other result may be a view, or the token of a transfer that goes on.
  if (!effects || isa<affine::AffineDmaStartOp>(op) ||
      !llvm::all_of(op->getResultTypes(), isPlain))
    return false;
  SmallVector<MemoryEffects::EffectInstance> found;
  effects.getEffectsOnValue(buffer, found);
  return !found.empty();
}

/// Whether several threads may run the function with this one `origin`.
static bool mayBeShared(Value origin) {
  if (cast<BaseMemRefType>(origin.getType()).getMemorySpace())
    return true;
  auto argument = dyn_cast<BlockArgument>(origin);
  return argument && !isa<func::FuncOp>(argument.getOwner()->getParentOp());
}

static bool escapes(Value origin) {
  SmallVector<Value> views{origin};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      if (!isSequentialIn(user, origin.getParentRegion()))
        return true;
      if (getViewed(user) == view &&
          isa<BaseMemRefType>(user->getResultTypes()[0]))
        views.push_back(user->getResult(0));
      else if (!onlyAccesses(user, view))
        return true;
    }
  }
  return false;
}

std::optional<Origin> Aliasing::getOwnOrigin(Value buffer, bool findPrivate) {
  if (auto get = buffer.getDefiningOp<memref::GetGlobalOp>()) {
    auto global = symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
        get, get.getNameAttr());
    return Origin{global && global.getConstant() ? Origin::Distinct
                                                 : Origin::Global,
                  get.getNameAttr().getAsOpaquePointer()};
  }
  auto argument = dyn_cast<BlockArgument>(buffer);
  if (argument) {
    Block *block = argument.getOwner();
    auto function = dyn_cast<FunctionOpInterface>(block->getParentOp());
    if (!function || !block->isEntryBlock() ||
        argument.getArgNumber() >= function.getNumArguments())
      return std::nullopt;
    // What a pointer or a handle leads to is not told by the caller's buffers.
    if (!isa<BaseMemRefType>(buffer.getType()))
      return std::nullopt;
    if (!function.getArgAttr(argument.getArgNumber(), "llvm.noalias"))
      return Origin{Origin::Argument, nullptr, /*isArgument=*/true};
  } else if (!isa<memref::AllocOp, memref::AllocaOp>(buffer.getDefiningOp())) {
    return std::nullopt;
  }
  Origin origin{Origin::Distinct, buffer.getAsOpaquePointer(),
                static_cast<bool>(argument)};
  if (findPrivate) {
    auto [entry, isNew] = privacy.try_emplace(buffer);
    if (isNew)
      entry->second = !mayBeShared(buffer) && !escapes(buffer);
    origin.isPrivate = entry->second;
  }
  return origin;
}

SmallVector<Origin, 2> Aliasing::getOrigins(Value buffer, bool findPrivate) {
  if (!buffer)
    return {{Origin::Unknown}};
  SmallVector<Origin, 2> origins;
  SmallVector<Value> pending{buffer};
  llvm::SmallDenseSet<Value, 8> seen;
  while (!pending.empty()) {
    Value next = pending.pop_back_val();
    if (!seen.insert(next).second)
      continue;
    if (seen.size() > kMaxSources)
      return {{Origin::Anything}};
    if (std::optional<Origin> origin = getOwnOrigin(next, findPrivate))
      origins.push_back(*origin);
    else if (failed(appendSources(next, pending)))
      origins.push_back({Origin::Unknown});
  }
  return origins;
}

/// For an op with unknown effects. Of a call, the callee's body tells.
Aliasing::Reach Aliasing::getReach(Operation *op, unsigned depth) {
  auto call = dyn_cast<func::CallOp>(op);
  if (!call || depth > kMaxCallDepth)
    return {};
  auto callee =
      symbols.lookupNearestSymbolFrom<func::FuncOp>(op, call.getCalleeAttr());
  if (!callee || callee.isExternal())
    return {};
  // Entering the callee as the worst case also ends a recursion.
  if (auto [entry, isNew] = reaches.try_emplace(callee); !isNew)
    return entry->second;

  Reach reach{Touch::None, Touch::None};
  auto add = [&](Value memory, bool isWrite) {
    for (const Origin &origin : getOrigins(memory, /*findPrivate=*/false)) {
      if (origin.kind == Origin::Distinct && !origin.isArgument)
        continue;
      Touch &touch = origin.isArgument ? reach.operands : reach.elsewhere;
      touch = std::max(touch, isWrite ? Touch::Write : Touch::Read);
    }
  };
  callee.getBody().walk(
      [&](Operation *inner) { visitEffects(inner, depth + 1, add); });
  return reaches[callee] = reach;
}

void Aliasing::visitEffects(Operation *op, unsigned depth,
                            function_ref<void(Value, bool)> visit) {
  auto visitReach = [&](Reach reach) {
    if (reach.elsewhere != Touch::None)
      visit(Value(), reach.elsewhere == Touch::Write);
    // An effect with no place may be on any buffer that the op is given.
    Touch touch = std::max(reach.operands, reach.elsewhere);
    for (Value operand : op->getOperands())
      if (touch != Touch::None && isa<BaseMemRefType>(operand.getType()))
        visit(operand, touch == Touch::Write);
  };
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  // The transfer that it waits for is not among its effects.
  if (!interface || isa<affine::AffineDmaWaitOp>(op)) {
    if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
      visitReach(getReach(op, depth));
    return;
  }
  SmallVector<MemoryEffects::EffectInstance, 4> effects;
  interface.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    if (isa<MemoryEffects::Allocate>(effect.getEffect()))
      continue;
    bool isWrite = !isa<MemoryEffects::Read>(effect.getEffect());
    if (!effect.getValue())
      visitReach({Touch::None, isWrite ? Touch::Write : Touch::Read});
    else if (!isa<TensorType>(effect.getValue().getType()))
      visit(effect.getValue(), isWrite);
  }
}

void MemoryUses::Sample::add(Operation *op, unsigned group) {
  if (!first) {
    first = op;
    firstGroup = group;
  } else if (!other && group != firstGroup) {
    other = op;
  }
}

Operation *MemoryUses::Sample::findOutside(unsigned group) const {
  return group == kNoGroup || group != firstGroup ? first : other;
}

void MemoryUses::add(Operation *op, ArrayRef<Origin> origins, unsigned group,
                     bool isWrite) {
  auto addTo = [&](Table &table) {
    table.all.add(op, group);
    for (const Origin &origin : origins) {
      table.byKind[origin.kind].add(op, group);
      if (origin.key)
        table.byKey[origin.key].add(op, group);
      if (!origin.isPrivate)
        table.notPrivate.add(op, group);
    }
  };
  addTo(uses);
  if (isWrite)
    addTo(writes);
}

Operation *MemoryUses::find(ArrayRef<Origin> origins, unsigned group,
                            bool onlyWrites) const {
  const Table &table = onlyWrites ? writes : uses;
  Operation *found = nullptr;
  auto searchIf = [&](bool mayOverlap, const Sample &sample) {
    if (mayOverlap && !found)
      found = sample.findOutside(group);
  };
  for (auto [kind, key, isArgument, isPrivate] : origins) {
    searchIf(key, table.byKey.lookup(key));
    searchIf(kind == Origin::Argument || kind == Origin::Global,
             table.byKind[Origin::Argument]);
    searchIf(kind == Origin::Argument, table.byKind[Origin::Global]);
    searchIf(!isPrivate, table.byKind[Origin::Unknown]);
    searchIf(true, table.byKind[Origin::Anything]);
    searchIf(kind == Origin::Unknown, table.notPrivate);
    searchIf(kind == Origin::Anything, table.all);
  }
  return found;
}
