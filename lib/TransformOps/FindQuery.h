//===- FindQuery.h - The ops that a find asks for -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_TRANSFORMOPS_FINDQUERY_H
#define SCALPEL_LIB_TRANSFORMOPS_FINDQUERY_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/GlobPattern.h"

namespace mlir::scalpel {

/// One place of the attribute `at`. An empty file or a column of 0 matches any.
struct Place {
  StringRef file;
  unsigned line = 0;
  unsigned column = 0;

  static std::optional<Place> parse(StringRef text);

  /// 0 if `position` is at this place; otherwise, the nearer the smaller.
  uint64_t getDistance(FileLineColRange position) const;
};

/// What a `find` asks of an op. It has one alternative for each place, or a
/// single one if there is no place.
class FindQuery {
public:
  /// `glob` must be valid.
  FindQuery(std::optional<StringRef> opName, SmallVector<Place, 1> places,
            std::optional<StringRef> glob);

  bool isByLocation() const { return !places.empty() || glob; }
  size_t getNumAlternatives() const {
    return std::max<size_t>(places.size(), 1);
  }

  /// The alternatives that `op` meets.
  SmallVector<unsigned, 1> match(Operation *op) const;

  /// How far `op` is from meeting `alternative`.
  uint64_t getDistance(Operation *op, unsigned alternative) const;

private:
  std::optional<StringRef> opName;
  SmallVector<Place, 1> places;
  /// The places by line and column, sorted.
  SmallVector<std::tuple<unsigned, unsigned, unsigned>, 1> index;
  std::optional<StringRef> glob;
  std::optional<llvm::GlobPattern> pattern;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_TRANSFORMOPS_FINDQUERY_H
