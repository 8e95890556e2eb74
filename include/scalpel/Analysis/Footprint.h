//===- Footprint.h - The elements that an access touches ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_FOOTPRINT_H
#define SCALPEL_ANALYSIS_FOOTPRINT_H

#include "scalpel/Analysis/Access.h"
#include "scalpel/Analysis/IndexExpr.h"

namespace mlir {
namespace memref {
class SubViewOp;
} // namespace memref

namespace scalpel {

class IndexFacts;

/// The indices `offset + k * stride` of one dim, for `k` below `size`.
struct Span {
  IndexExpr offset;
  IndexExpr size = 1;
  IndexExpr stride = 1;
  /// The dim of the vector that runs along this span, or -1.
  int vectorDim = -1;
};
using Subset = SmallVector<Span, 3>;

/// A subset that holds all that is touched, if anything is.
struct Footprint {
  /// The tensor, or the buffer that subviews and casts were taken of.
  Value root;
  Subset subset;
};

Footprint getFootprint(const Access &access, IndexFacts &facts);

/// The subset in the access's own source, which may be a view.
Subset getOwnSubset(const Access &access, IndexFacts &facts);

/// All of a ranked buffer.
Footprint getFootprint(Value buffer, IndexFacts &facts);

/// Whether each access of a buffer of this type to two indices goes to two
/// places. MLIR demands it, but does not verify it.
bool hasDistinctElements(MemRefType type);

/// Whether the op would stay within its source even on runs that never reach
/// it.
bool isInBounds(const Access &access, IndexFacts &facts);
bool isInBounds(memref::SubViewOp view, IndexFacts &facts);

/// The dims of a transfer's vector that may reach past the end of the source,
/// where a read gives padding and a write does nothing.
SmallVector<unsigned, 2> getOverrunDims(const Access &access,
                                        IndexFacts &facts);

/// Spells subsets out, with one letter for each unknown that they share.
class SubsetPrinter {
public:
  std::string print(const Subset &subset);

private:
  std::string print(const IndexExpr &expr);

  SmallVector<IndexExpr> unknowns;
};

} // namespace scalpel
} // namespace mlir

#endif // SCALPEL_ANALYSIS_FOOTPRINT_H
