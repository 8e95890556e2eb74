//===- LinalgRoutines.cpp - Structured ops and packing --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Walk.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

namespace {
/// Runs a structured op by its maps and its body, whatever its name.
class StructuredRoutine {
public:
  explicit StructuredRoutine(linalg::LinalgOp op)
      : maps(op.getIndexingMapsArray()), numInputs(op.getNumDpsInputs()) {
    for (auto [position, inner] : llvm::enumerate(*op.getBlock()))
      if (auto index = dyn_cast<linalg::IndexOp>(inner))
        indexOps.emplace_back(position, index.getDim());
  }

  void operator()(Call &call) const;

private:
  void requireNoAliasing(ArrayRef<Array> arrays) const;

  SmallVector<AffineMap> maps;
  size_t numInputs;
  /// The position in the body and the loop of each `linalg.index`.
  SmallVector<std::pair<size_t, uint64_t>> indexOps;
};
} // namespace

/// The order of the points is open, so what an op reads of memory that it also
/// writes is too. Only the check's own aliasing of arguments is held to this.
void StructuredRoutine::requireNoAliasing(ArrayRef<Array> arrays) const {
  for (size_t output = numInputs; output < arrays.size(); ++output)
    for (const Array &other : arrays.take_front(output))
      if (other.buffer == arrays[output].buffer)
        trapIfStrict("writes a buffer that is also another operand");
}

void StructuredRoutine::operator()(Call &call) const {
  SmallVector<Array, 4> arrays;
  for (const Port &operand : call.getOperands())
    arrays.push_back(arrays.size() < numInputs
                         ? call.take(operand)
                         : call.takeForWriting(operand.value));
  if (Runtime::get().options.hasAliasedArguments)
    requireNoAliasing(arrays);

  const BasicBlock &body = call.instruction.regions[0].front();
  for (Walk walk(arrays, maps); walk.advance();) {
    size_t number = 0;
    for (const Port &argument : body.arguments)
      call[argument] = walk[number++];
    for (auto [position, loop] : indexOps)
      call[body.instructions[position].results.front()] = {
          static_cast<uint64_t>(walk.getPoint()[loop])};
    number = numInputs;
    for (const Port &yielded : call.run(0))
      walk[number++] = call[yielded];
  }
  Runtime::get().op = call.instruction.op;
  for (size_t number = 0; number < call.getResults().size(); ++number)
    call.setResult(std::move(arrays[numInputs + number]), number);
}

static Routine getStructuredRoutine(linalg::LinalgOp op) {
  bool hasScalarBody = llvm::none_of(op.getBlock()->getArgumentTypes(),
                                     llvm::IsaPred<ShapedType>);
  if (!hasScalarBody || op->getNumOperands() == 0)
    return nullptr;
  return StructuredRoutine(op);
}

/// Calls `visit` with the index of each element of `packed` and the index of
/// the element of `plain` that it stands for, or none if it is padding.
template <typename Op>
static void forEachPacked(
    Op op, Call &call, const Array &plain, const Array &packed,
    function_ref<void(ArrayRef<int64_t>, std::optional<ArrayRef<int64_t>>)>
        visit) {
  Dims tiles = call.getIndices(op.getStaticInnerTiles(), op.getInnerTiles());
  Dims scales(plain.getRank(), 1);
  for (auto [dim, tile] : llvm::zip_equal(op.getInnerDimsPos(), tiles)) {
    if (tile <= 0)
      trap("uses the tile size " + Twine(tile), Mismatch{tile, 2});
    scales[dim] = tile;
  }
  Dims order(op.getOuterDimsPerm());
  if (order.empty())
    order = llvm::to_vector<4>(llvm::seq<int64_t>(plain.getRank()));
  Dims needed = llvm::map_to_vector<4>(order, [&](int64_t dim) {
    return llvm::divideCeilSigned(plain.sizes[dim], scales[dim]);
  });
  needed.append(tiles);
  requireSizes(packed.sizes, needed);

  Dims source(plain.getRank());
  forEachIndex(packed.sizes, [&](ArrayRef<int64_t> index) {
    for (auto [outer, dim] : llvm::enumerate(order))
      source[dim] = index[outer] * scales[dim];
    bool isInside = true;
    for (auto [inner, dim] : llvm::enumerate(op.getInnerDimsPos())) {
      source[dim] += index[order.size() + inner];
      isInside &= source[dim] < plain.sizes[dim];
    }
    visit(index, isInside ? std::optional(ArrayRef(source)) : std::nullopt);
  });
}

static void run(linalg::PackOp op, Call &call) {
  Array &plain = call.getArray(op.getSource());
  Array packed = call.takeForWriting(op.getDest());
  forEachPacked(op, call, plain, packed, [&](auto index, auto source) {
    if (!source && !op.getPaddingValue())
      trap("packs a partial tile without a padding value");
    packed.at(index) =
        source ? plain.at(*source) : call.getScalar(op.getPaddingValue());
  });
  if (!call.getResults().empty())
    call.setResult(std::move(packed));
}

static void run(linalg::UnPackOp op, Call &call) {
  Array &packed = call.getArray(op.getSource());
  Array plain = call.takeForWriting(op.getDest());
  forEachPacked(op, call, plain, packed, [&](auto index, auto source) {
    if (source)
      plain.at(*source) = packed.at(index);
  });
  if (!call.getResults().empty())
    call.setResult(std::move(plain));
}

Routine equivalence::getLinalgRoutine(Operation *op) {
  return TypeSwitch<Operation *, Routine>(op)
      .Case([](linalg::LinalgOp op) { return getStructuredRoutine(op); })
      .Case<linalg::PackOp, linalg::UnPackOp>(
          [](auto op) { return [op](Call &call) { run(op, call); }; })
      .Default(nullptr);
}
