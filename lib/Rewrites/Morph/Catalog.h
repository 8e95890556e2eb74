//===- Catalog.h - The named and category ops, from their definitions -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_REWRITES_MORPH_CATALOG_H
#define SCALPEL_LIB_REWRITES_MORPH_CATALOG_H

#include "Body.h"
#include "Prototype.h"

#include <vector>

namespace mlir::scalpel {

/// How an op comes by its indexing maps.
enum class MapSource : uint8_t {
  /// Its definition, with strides and dilations if it has them.
  Definition,
  /// Its definition, or an attribute that transposes and broadcasts inputs.
  Overridable,
  Transpose,
  Broadcast,
  Reduce,
  Elementwise,
  Contract,
};

/// An op, with the attribute that selects its body if it has several.
class Entry {
public:
  Entry(OperationName name, MapSource mapSource, unsigned numInputs,
        linalg::LinalgDialect::RegionBuilderFunType regionBuilder)
      : name(name), mapSource(mapSource), numInputs(numInputs),
        regionBuilder(regionBuilder) {}

  bool isCategory() const {
    return mapSource == MapSource::Elementwise ||
           mapSource == MapSource::Contract;
  }

  /// Fills a block that has its arguments with the body that parsing would
  /// build. Fails, perhaps with diagnostics, if there is none for their types.
  LogicalResult buildBody(Block &block, Location loc) const;

  /// The loops of the op with default attributes. An op of any rank has none.
  ArrayRef<utils::IteratorType> getDefaultIterators() const;
  ArrayRef<AffineMap> getDefaultMaps() const;

  /// Whether the op can have these loops, in some order. It is quick to ask.
  bool mayHaveLoops(ArrayRef<utils::IteratorType> loops) const;

  OperationName name;
  MapSource mapSource;
  unsigned numInputs;
  /// A `kind` or a `cast`.
  std::optional<NamedAttribute> variant;

private:
  Prototype &getDefaultOp() const;

  /// Null for `linalg.reduce`, which takes the body of the target.
  linalg::LinalgDialect::RegionBuilderFunType regionBuilder;
  mutable std::shared_ptr<Prototype> defaultOp;
};

/// Bodies and maps are derived when first asked for: all of them together take
/// longer than a small run.
class Catalog {
public:
  explicit Catalog(MLIRContext *context);

  /// Where several entries compute the same, the most specific comes first.
  ArrayRef<Entry> getEntries() const { return entries; }

  /// The body of `entry` on the element types `types`, or null.
  const Body *getPattern(const Entry &entry, TupleType types);

  /// The op of `entry` with `attributes`, on operands of `types`.
  Prototype &getPrototype(const Entry &entry, TupleType types,
                          unsigned numInits, DictionaryAttr attributes);

  /// Whether `attr` is a constant of a pattern derived so far, or the name of
  /// an attribute of some entry.
  bool mentions(Attribute attr) const { return mentioned.contains(attr); }

private:
  std::unique_ptr<Body> derivePattern(const Entry &entry, TupleType types);

  std::vector<Entry> entries;
  DenseMap<std::pair<const Entry *, Type>, std::unique_ptr<Body>> patterns;
  DenseMap<std::tuple<const Entry *, Type, Attribute>,
           std::unique_ptr<Prototype>>
      prototypes;
  DenseSet<Attribute> mentioned;
};

} // namespace mlir::scalpel

#endif // SCALPEL_LIB_REWRITES_MORPH_CATALOG_H
