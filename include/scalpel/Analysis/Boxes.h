//===- Boxes.h - Slices before and after a reshape ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_ANALYSIS_BOXES_H
#define SCALPEL_ANALYSIS_BOXES_H

#include "scalpel/Analysis/IndexAlgebra.h"

#include <variant>

namespace mlir::scalpel {

/// What a slice takes from one dim. It is in bounds: if it is empty, its offset
/// is from 0 to the dim, and otherwise each of its positions is below the dim.
struct Progression {
  IndexExpr offset, size, stride;
};

/// What a box takes from one dim of a group. A number that is not given follows
/// at run time from the progression through the flattened group:
///  - the offset is this dim's digit of the progression's offset;
///  - the size is as the role says;
///  - the stride is the progression's, over the product of the inner dims.
struct BoxAxis {
  enum class Role {
    /// One position, or none if the progression is empty.
    Single,
    /// From one end of the dim to the other.
    Across,
    /// As many positions as the `Across` axes leave to take. A box has one.
    Run,
  };

  Role role = Role::Single;
  std::optional<int64_t> offset = 0, size = 1, stride = 1;
  /// The size of the dim.
  std::optional<int64_t> extent;
};

struct Box {
  SmallVector<BoxAxis, 4> axes;
  /// Only dims of size 1 come before this axis.
  unsigned outermost = 0;
  /// If so, a dim may be 0. Dividing by 1 in its place gives an empty box.
  bool mayBeEmpty = false;
};

/// The dim of a group at which the search failed.
struct Misfit {
  unsigned dim;
};

/// The box of `dims` that holds, in order, the elements that `flat` takes from
/// their row-major flattening. If all numbers are constants and there is such a
/// box, it is found.
std::variant<Box, Misfit> findBox(IndexAlgebra &algebra,
                                  const Progression &flat,
                                  ArrayRef<IndexExpr> dims);

/// A box whose elements are evenly spaced in the flattened group.
struct Line {
  /// The dim whose stride gives the spacing, if more than one element is taken.
  std::optional<unsigned> fastestDim;
  /// Whether the flattened offset of an empty box may lie beyond the group.
  bool mayOvershoot = false;
};

/// The inverse of `findBox`.
std::variant<Line, Misfit> findLine(IndexAlgebra &algebra,
                                    ArrayRef<Progression> box,
                                    ArrayRef<IndexExpr> dims);

} // namespace mlir::scalpel

#endif // SCALPEL_ANALYSIS_BOXES_H
