//===- Catalog.cpp - The named and category ops, from their definitions ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Catalog.h"

#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;
using namespace mlir::linalg;
using namespace mlir::scalpel;

//===----------------------------------------------------------------------===//
// Entry
//===----------------------------------------------------------------------===//

static bool isFloatComplex(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return complex && isa<FloatType>(complex.getElementType());
}

static bool isElementwiseDefined(ElementwiseKind kind, TypeRange types) {
  Type type = types.back();
  if (kind == ElementwiseKind::select)
    return types.front().isInteger(1);
  if (!llvm::all_equal(types))
    return false;
  if (types.size() == 2)
    return isa<FloatType>(type);
  if (stringifyElementwiseKind(kind).ends_with("_unsigned"))
    return isa<IntegerType>(type) && !type.isInteger(1);
  if (type.isInteger(1))
    return kind != ElementwiseKind::sub && kind != ElementwiseKind::div;
  return isa<IntegerType, FloatType, ComplexType>(type);
}

static bool isProductDefined(Type factor, Type sum) {
  if (isa<IntegerType>(sum))
    return factor.isIntOrIndexOrFloat();
  if (isa<FloatType>(sum))
    return factor.isIntOrFloat();
  return isFloatComplex(sum) &&
         (factor.isIntOrFloat() || isFloatComplex(factor));
}

/// Generated region builders report the types that they do not support. The
/// handwritten ones crash on them, as does a cast to a complex integer.
static bool isSafeToBuild(const Entry &entry, TypeRange types) {
  Type result = types.back();
  if (entry.mapSource == MapSource::Elementwise) {
    auto kind = cast<ElementwiseKindAttr>(entry.variant->getValue());
    return isElementwiseDefined(kind.getValue(), types);
  }
  if (entry.mapSource == MapSource::Overridable ||
      entry.mapSource == MapSource::Contract)
    return isProductDefined(types[0], result) &&
           isProductDefined(types[1], result);
  return !isa<ComplexType>(result) || isFloatComplex(result) ||
         llvm::none_of(types, [](Type type) { return type.isIntOrFloat(); });
}

LogicalResult Entry::buildBody(Block &block, Location loc) const {
  ImplicitLocOpBuilder builder(loc, loc.getContext());
  builder.setInsertionPointToEnd(&block);
  if (!regionBuilder) {
    YieldOp::create(
        builder, block.getArguments().drop_front(block.getNumArguments() / 2));
    return success();
  }
  if (!isSafeToBuild(*this, block.getArgumentTypes()))
    return failure();
  regionBuilder(builder, block,
                variant ? ArrayRef(*variant) : ArrayRef<NamedAttribute>(),
                [&] { return emitError(loc); });
  return success(!block.empty() && isa<YieldOp>(block.back()) &&
                 block.back().getOperand(0).getType() ==
                     block.getArguments().back().getType());
}

/// The op with default attributes, on operands of rank 0.
Prototype &Entry::getDefaultOp() const {
  if (!defaultOp) {
    MLIRContext *context = name.getIdentifier().getContext();
    Type type = MemRefType::get({}, Float32Type::get(context));
    defaultOp = std::make_shared<Prototype>(
        *this, SmallVector<Type>(numInputs + 1, type), /*numInits=*/1,
        DictionaryAttr::get(context));
  }
  return *defaultOp;
}

ArrayRef<utils::IteratorType> Entry::getDefaultIterators() const {
  bool isDefined =
      mapSource == MapSource::Definition || mapSource == MapSource::Overridable;
  return isDefined ? getDefaultOp().getIterators()
                   : ArrayRef<utils::IteratorType>();
}

ArrayRef<AffineMap> Entry::getDefaultMaps() const {
  return getDefaultOp().getMaps();
}

bool Entry::mayHaveLoops(ArrayRef<utils::IteratorType> loops) const {
  auto countReductions = [](ArrayRef<utils::IteratorType> types) {
    return llvm::count(types, utils::IteratorType::reduction);
  };
  if (mapSource == MapSource::Reduce || mapSource == MapSource::Contract)
    return countReductions(loops) != 0;
  ArrayRef<utils::IteratorType> own = getDefaultIterators();
  return (own.empty() || own.size() == loops.size()) &&
         countReductions(own) == countReductions(loops);
}

//===----------------------------------------------------------------------===//
// Catalog
//===----------------------------------------------------------------------===//

template <typename OpT>
using HasCast = decltype(std::declval<OpT>().getCastAttr());
template <typename OpT>
using HasMapsAttr = decltype(std::declval<OpT>().getIndexingMapsAttr());
template <typename OpT>
using HasFixedBody = decltype(OpT::getNumRegionArgs());

template <typename OpT>
static OperationName getName(MLIRContext *context) {
  return OperationName(OpT::getOperationName(), context);
}

/// Adds `OpT` if its definition fixes its operands and its body.
template <typename OpT>
static void addDefinedOp(std::vector<Entry> &entries, MLIRContext *context) {
  if constexpr (llvm::is_detected<HasFixedBody, OpT>::value) {
    MapSource source = MapSource::Definition;
    if constexpr (std::is_same_v<OpT, ContractOp>)
      source = MapSource::Contract;
    else if constexpr (llvm::is_detected<HasMapsAttr, OpT>::value)
      source = MapSource::Overridable;
    Entry entry(getName<OpT>(context), source, OpT::getNumRegionArgs() - 1,
                OpT::regionBuilder);
    entries.push_back(entry);
    if constexpr (llvm::is_detected<HasCast, OpT>::value) {
      entry.variant = {"cast", TypeFnAttr::get(context, TypeFn::cast_unsigned)};
      entries.push_back(entry);
    }
  }
}

template <typename... OpTs>
static void addDefinedOps(std::vector<Entry> &entries, MLIRContext *context) {
  (addDefinedOp<OpTs>(entries, context), ...);
}

static void addElementwiseKinds(std::vector<Entry> &entries,
                                MLIRContext *context) {
  for (unsigned kind = 0; kind <= getMaxEnumValForElementwiseKind(); ++kind) {
    auto isPast = [&](ElementwiseCaseLimits limit) {
      return kind >= llvm::to_underlying(limit);
    };
    unsigned arity = 1 + isPast(ElementwiseCaseLimits::LastUnary) +
                     isPast(ElementwiseCaseLimits::LastBinary);
    Entry &entry = entries.emplace_back(getName<ElementwiseOp>(context),
                                        MapSource::Elementwise, arity,
                                        ElementwiseOp::regionBuilder);
    entry.variant = {"kind", ElementwiseKindAttr::get(
                                 context, static_cast<ElementwiseKind>(kind))};
  }
}

Catalog::Catalog(MLIRContext *context) {
  entries.emplace_back(getName<ReduceOp>(context), MapSource::Reduce, 0,
                       nullptr);
  entries.emplace_back(getName<BroadcastOp>(context), MapSource::Broadcast, 1,
                       BroadcastOp::regionBuilder);
  entries.emplace_back(getName<TransposeOp>(context), MapSource::Transpose, 1,
                       TransposeOp::regionBuilder);
  addDefinedOps<
#define GET_OP_LIST
#include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.cpp.inc"
      >(entries, context);
  addElementwiseKinds(entries, context);

  // A square is also a mul, and a fill is also a copy.
  auto getGenerality = [](const Entry &entry) {
    return std::tuple(entry.isCategory(), entry.numInputs,
                      entry.name.getTypeID() == TypeID::get<CopyOp>());
  };
  llvm::stable_sort(entries, [&](const Entry &a, const Entry &b) {
    return getGenerality(a) < getGenerality(b);
  });
  for (const Entry &entry : entries)
    mentioned.insert_range(entry.name.getAttributeNames());
}

const Body *Catalog::getPattern(const Entry &entry, TupleType types) {
  auto [it, isNew] = patterns.try_emplace({&entry, types});
  if (isNew)
    it->second = derivePattern(entry, types);
  return it->second.get();
}

Prototype &Catalog::getPrototype(const Entry &entry, TupleType types,
                                 unsigned numInits, DictionaryAttr attributes) {
  std::unique_ptr<Prototype> &known = prototypes[{&entry, types, attributes}];
  if (!known)
    known = std::make_unique<Prototype>(entry, types.getTypes(), numInits,
                                        attributes);
  return *known;
}

/// A canonicalized target holds the folded value in place of these ops.
static Attribute foldConstantOp(const Body &body, const Node &node) {
  auto operands = llvm::map_to_vector(
      node.operands, [&](NodeId id) { return body.nodes[id].constant; });
  SmallVector<OpFoldResult> results;
  if (llvm::is_contained(operands, Attribute()) ||
      failed(node.op->fold(operands, results)) || results.empty())
    return {};
  return dyn_cast<Attribute>(results.front());
}

std::unique_ptr<Body> Catalog::derivePattern(const Entry &entry,
                                             TupleType types) {
  Location loc = UnknownLoc::get(types.getContext());
  Block block;
  for (Type type : types)
    block.addArgument(type, loc);
  if (failed(entry.buildBody(block, loc)))
    return nullptr;

  auto pattern = std::make_unique<Body>(block, entry.numInputs);
  for (Node &node : pattern->nodes) {
    if (node.kind == Node::Scalar)
      node.constant = foldConstantOp(*pattern, node);
    if (node.constant)
      mentioned.insert(node.constant);
    node.op = nullptr;
    node.value = nullptr;
  }
  return pattern;
}
