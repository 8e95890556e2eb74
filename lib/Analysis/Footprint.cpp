//===- Footprint.cpp - The elements that an access touches ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Analysis/Footprint.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "scalpel/Analysis/IndexFacts.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::scalpel;

static constexpr unsigned kMaxViews = 32;

/// An op that runs has no negative offset, so its sums did not wrap. That is of
/// no help in proving that it may run.
using ReadIndex = IndexExpr (IndexFacts::*)(OpFoldResult);
static constexpr ReadIndex kAssumingItRuns = &IndexFacts::getExprIfNonNegative;
static constexpr ReadIndex kOnEveryRun = &IndexFacts::getExpr;

/// Most indices are plain constants, and those need no analysis.
static IndexExpr readIndex(Value index, IndexFacts &facts, ReadIndex read) {
  if (auto constant = index.getDefiningOp<arith::ConstantOp>())
    if (auto number = dyn_cast<IntegerAttr>(constant.getValue()))
      return number.getInt();
  return (facts.*read)(index);
}

/// Avoids `getMixedOffsets` and its like, which intern an attribute for each
/// static entry.
static Subset getSubset(OffsetSizeAndStrideOpInterface slice, IndexFacts &facts,
                        ReadIndex read) {
  Subset subset(slice.getStaticOffsets().size());
  // The dynamic entries are the last operands, in the order of these calls.
  unsigned next = slice.getOffsetSizeAndStrideStartOperandIndex();
  auto fill = [&](IndexExpr Span::*member, ArrayRef<int64_t> entries,
                  ReadIndex how) {
    for (auto [span, entry] : llvm::zip_equal(subset, entries))
      span.*member = ShapedType::isStatic(entry)
                         ? IndexExpr(entry)
                         : readIndex(slice->getOperand(next++), facts, how);
  };
  fill(&Span::offset, slice.getStaticOffsets(), read);
  fill(&Span::size, slice.getStaticSizes(), read);
  fill(&Span::stride, slice.getStaticStrides(), kOnEveryRun);
  return subset;
}

static Subset getFirstElement(const Access &access, IndexFacts &facts,
                              ReadIndex read) {
  Subset subset;
  if (AffineMap map = access.getIndexMap()) {
    for (const IndexExpr &offset : facts.evaluate(map, access.getIndices()))
      subset.push_back({offset});
    return subset;
  }
  for (Value index : access.getIndices())
    subset.push_back({readIndex(index, facts, read)});
  return subset;
}

/// The subset in the access's own source.
static Subset getSubset(const Access &access, IndexFacts &facts,
                        ReadIndex read) {
  if (access.isSlice())
    return getSubset(cast<OffsetSizeAndStrideOpInterface>(access.inner), facts,
                     read);
  Subset subset = getFirstElement(access, facts, read);
  auto vector = dyn_cast<VectorType>(access.getPartType());
  if (!vector ||
      vector ==
          cast<ShapedType>(access.source->get().getType()).getElementType())
    return subset;

  VectorTransferOpInterface transfer = access.getTransfer();
  AffineMap map = transfer ? transfer.getPermutationMap() : AffineMap();
  for (int dim = 0, rank = vector.getRank(); dim < rank; ++dim) {
    bool broadcasts = map && isa<AffineConstantExpr>(map.getResult(dim));
    if (broadcasts)
      continue;
    Span &span =
        subset[map ? map.getDimPosition(dim) : subset.size() - rank + dim];
    span.vectorDim = dim;
    span.size = vector.getDimSize(dim);
    if (vector.getScalableDims()[dim])
      span.size = facts.getAlgebra().apply({"vscale"}, span.size,
                                           {vector.getDimSize(dim), INT64_MAX});
  }
  return subset;
}

Subset scalpel::getOwnSubset(const Access &access, IndexFacts &facts) {
  return getSubset(access, facts, kOnEveryRun);
}

/// Expresses `subset`, which lies in `view`, in the source of `view`.
static Subset moveToSource(const Subset &subset, memref::SubViewOp view,
                           IndexFacts &facts) {
  Subset outer = getSubset(view, facts, kAssumingItRuns);
  llvm::SmallBitVector dropped = view.getDroppedDims();
  IndexAlgebra &algebra = facts.getAlgebra();
  const Span *inner = subset.begin();
  for (auto [dim, span] : llvm::enumerate(outer)) {
    if (dropped[dim]) {
      span.stride = 1;
      continue;
    }
    bool isSingle = inner->size.getConstant() == 1;
    span = {span.offset + algebra.multiply(inner->offset, span.stride),
            inner->size,
            isSingle ? 1 : algebra.multiply(inner->stride, span.stride),
            inner->vectorDim};
    ++inner;
  }
  return outer;
}

static Footprint moveToRoot(Footprint footprint, IndexFacts &facts) {
  for (unsigned views = 0; views < kMaxViews; ++views) {
    Operation *op = footprint.root.getDefiningOp();
    if (auto view = dyn_cast_if_present<memref::SubViewOp>(op))
      footprint.subset = moveToSource(footprint.subset, view, facts);
    else if (!isa_and_present<memref::CastOp, memref::AssumeAlignmentOp>(op) ||
             !isa<MemRefType>(op->getOperand(0).getType()))
      break;
    footprint.root = op->getOperand(0);
  }
  return footprint;
}

Footprint scalpel::getFootprint(const Access &access, IndexFacts &facts) {
  return moveToRoot(
      {access.source->get(), getSubset(access, facts, kAssumingItRuns)}, facts);
}

Footprint scalpel::getFootprint(Value buffer, IndexFacts &facts) {
  Subset subset;
  for (int64_t dim : llvm::seq(cast<MemRefType>(buffer.getType()).getRank()))
    subset.push_back({0, facts.getDim(buffer, dim)});
  return moveToRoot({buffer, std::move(subset)}, facts);
}

bool scalpel::hasDistinctElements(MemRefType type) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (type.getLayout().isIdentity())
    return true;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return type.getLayout().getAffineMap().isPermutation();
  SmallVector<std::pair<WideInt, int64_t>> dims;
  for (auto [stride, size] : llvm::zip_equal(strides, type.getShape()))
    if (ShapedType::isStatic(stride) && size != 0 && size != 1)
      dims.push_back({std::abs(stride), ShapedType::isStatic(size) ? size : 1});
  llvm::sort(dims);
  WideInt reach = 0;
  for (auto [stride, size] : dims) {
    if (stride <= reach)
      return false;
    reach += stride * (size - 1);
  }
  return true;
}

static IndexExpr getLimit(Value shaped, int64_t dim, IndexFacts &facts) {
  int64_t size = cast<ShapedType>(shaped.getType()).getDimSize(dim);
  return ShapedType::isStatic(size) ? IndexExpr(size)
                                    : facts.getDim(shaped, dim);
}

/// Whether `span` is proven to lie within `limit` by constants alone.
static bool plainlyLiesWithin(const Span &span, const IndexExpr &limit) {
  std::optional<int64_t> offset = span.offset.getConstant(),
                         size = span.size.getConstant(),
                         stride = span.stride.getConstant(),
                         end = limit.getConstant();
  return offset && size && stride && end && *offset >= 0 && *size > 0 &&
         *stride > 0 && *offset + WideInt{*size - 1} * *stride < *end;
}

static bool endsWithin(const Span &span, const IndexExpr &limit,
                       IndexAlgebra &algebra) {
  return plainlyLiesWithin(span, limit) ||
         algebra.isAtMost(span.offset +
                              algebra.multiply(span.size - 1, span.stride) + 1,
                          limit);
}

/// An empty span still has to start at an element.
static bool liesWithin(const Span &span, const IndexExpr &limit,
                       IndexAlgebra &algebra) {
  if (plainlyLiesWithin(span, limit))
    return true;
  return algebra.isAtMost(0, span.offset) && algebra.isAtMost(0, span.size) &&
         algebra.isAtMost(1, span.stride) && endsWithin(span, limit, algebra) &&
         algebra.isAtMost(span.offset + 1, limit);
}

bool scalpel::isInBounds(const Access &access, IndexFacts &facts) {
  IndexAlgebra &algebra = facts.getAlgebra();
  VectorTransferOpInterface transfer = access.getTransfer();
  Value mask = access.getMask();
  auto prefix = mask ? mask.getDefiningOp<vector::CreateMaskOp>() : nullptr;
  // The dims of a mask are in the order of the source's.
  unsigned maskDim = 0;
  Subset subset = getSubset(access, facts, kOnEveryRun);
  for (auto [dim, span] : llvm::enumerate(subset)) {
    bool isLane = transfer && span.vectorDim >= 0;
    if (isLane && prefix)
      span.size = algebra.min(
          {span.size,
           algebra.max({0, facts.getExpr(prefix.getOperand(maskDim++))})});
    if (isLane && !transfer.isDimInBounds(span.vectorDim)
            ? !algebra.isAtMost(0, span.offset)
            : !liesWithin(span, getLimit(access.source->get(), dim, facts),
                          algebra))
      return false;
  }
  return true;
}

bool scalpel::isInBounds(memref::SubViewOp view, IndexFacts &facts) {
  Subset subset = getSubset(view, facts, kOnEveryRun);
  for (auto [dim, span] : llvm::enumerate(subset))
    if (!liesWithin(span, getLimit(view.getSource(), dim, facts),
                    facts.getAlgebra()))
      return false;
  return true;
}

SmallVector<unsigned, 2> scalpel::getOverrunDims(const Access &access,
                                                 IndexFacts &facts) {
  SmallVector<unsigned, 2> dims;
  VectorTransferOpInterface transfer = access.getTransfer();
  if (!transfer || !transfer.hasOutOfBoundsDim())
    return dims;
  Subset subset = getSubset(access, facts, kOnEveryRun);
  for (auto [dim, span] : llvm::enumerate(subset))
    if (span.vectorDim >= 0 && !transfer.isDimInBounds(span.vectorDim) &&
        !endsWithin(span, getLimit(access.source->get(), dim, facts),
                    facts.getAlgebra()))
      dims.push_back(span.vectorDim);
  return dims;
}

std::string SubsetPrinter::print(const IndexExpr &expr) {
  if (expr.isUnknown())
    return "?";
  int64_t constant = expr.getConstantTerm();
  if (expr.getTerms().empty())
    return std::to_string(constant);
  size_t letter = llvm::find_if(unknowns,
                                [&](const IndexExpr &known) {
                                  return (expr - known).getConstant();
                                }) -
                  unknowns.begin();
  if (letter == unknowns.size())
    unknowns.push_back(expr - constant);
  std::string text(1, static_cast<char>('a' + letter % 26));
  if (constant != 0)
    text += (constant < 0 ? " - " : " + ") + std::to_string(std::abs(constant));
  return text;
}

std::string SubsetPrinter::print(const Subset &subset) {
  auto printAll = [&](IndexExpr Span::*member) {
    auto texts = llvm::map_to_vector(
        subset, [&](const Span &span) { return print(span.*member); });
    return "[" + llvm::join(texts, ", ") + "]";
  };
  std::string text = "offsets " + printAll(&Span::offset);
  text += " sizes " + printAll(&Span::size);
  if (llvm::any_of(subset, [](const Span &span) {
        return span.stride.getConstant() != 1;
      }))
    text += " strides " + printAll(&Span::stride);
  return text;
}
