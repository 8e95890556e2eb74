//===- Unroll.cpp - Structured linalg ops on scalars ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConvertOps.h"
#include "Convertible.h"
#include "IterationSpace.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "scalpel/Analysis/LinalgAttributes.h"

using namespace mlir;
using namespace mlir::scalpel;

/// An extract whose index stays unknown takes a select for each element. It
/// stays an extract if its copies would take more than this in all.
constexpr uint64_t kSelectLimit = 1 << 20;

namespace {

class Unroller {
public:
  Unroller(Scalarizer &scalarizer, linalg::LinalgOp op, int64_t maxElements)
      : scalarizer(scalarizer), rewriter(scalarizer.rewriter), op(op),
        maxElements(maxElements), body(&op->getRegion(0).front()), space(op),
        constants(scalarizer, op.getLoc()) {}

  void run();

private:
  bool isLookup(Operation *nested) const;
  void passOnAttributes();
  void prepareBody();
  void unpackOperands();
  Value &getElement(OpOperand &operand, ArrayRef<int64_t> point);
  void emitIteration(ArrayRef<int64_t> point, bool isLast);
  void evaluate(Operation *scalar);
  OpFoldResult getKnown(Value value);
  void convertLookup(tensor::ExtractOp extract);

  Scalarizer &scalarizer;
  RewriterBase &rewriter;
  linalg::LinalgOp op;
  int64_t maxElements;
  Block *body;
  IterationSpace space;
  IndexConstants constants;
  /// For each operand; null where nothing reads it. Inits become the results.
  SmallVector<Elements, 3> elements;
  bool hasLookups = false;
  /// The integers that the current iteration computes from constants.
  DenseMap<Value, Attribute> known;
};

} // namespace

/// Whether `nested` reads a small tensor that has become scalars.
bool Unroller::isLookup(Operation *nested) const {
  if (!isa<tensor::ExtractOp>(nested))
    return false;
  Value tensor = nested->getOperand(0);
  return tensor.getDefiningOp() && isPack(tensor.getDefiningOp()) &&
         isSmall(tensor.getType(), maxElements);
}

/// The user's attributes go to the ops that compute the results, except where
/// the name may mean something to such an op.
void Unroller::passOnAttributes() {
  DictionaryAttr attributes = getUserAttributes(op);
  if (attributes.empty())
    return;
  for (Value result : body->back().getOperands()) {
    Operation *scalar = result.getDefiningOp();
    if (!scalar || scalar->getBlock() != body || !scalar->isRegistered())
      continue;
    NamedAttrList merged(scalar->getRawDictionaryAttrs());
    for (NamedAttribute attr : attributes)
      if (!merged.get(attr.getName()) &&
          !llvm::is_contained(scalar->getName().getAttributeNames(),
                              attr.getName()))
        merged.push_back(attr);
    scalar->setDiscardableAttrs(merged.getDictionary(op.getContext()));
  }
}

void Unroller::prepareBody() {
  scalarizer.loops.forget(op);
  if (space.getNumIterations() > 1)
    scalarizer.sweepInside(op);
  body->walk([&](Operation *nested) {
    hasLookups |= isLookup(nested);
    // The bodies of named ops have no locations.
    if (isa<UnknownLoc>(nested->getLoc()))
      nested->setLoc(op.getLoc());
  });
}

void Unroller::unpackOperands() {
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    if (!isa<TensorType>(value.getType()))
      elements.push_back({value});
    else if (space.reads(operand))
      elements.push_back(scalarizer.unpack(value));
    else
      elements.emplace_back(getNumElements(value));
  }
}

Value &Unroller::getElement(OpOperand &operand, ArrayRef<int64_t> point) {
  return elements[operand.getOperandNumber()]
                 [space.getPosition(operand, point).value()];
}

OpFoldResult Unroller::getKnown(Value value) {
  if (Attribute constant = known.lookup(value))
    return constant;
  return getAsOpFoldResult(value);
}

/// Records the value of `scalar`, if it is an integer that constants decide.
void Unroller::evaluate(Operation *scalar) {
  if (scalar->getNumResults() != 1 || scalar->getNumRegions() != 0 ||
      !scalar->getResult(0).getType().isIntOrIndex())
    return;
  SmallVector<Attribute> operands;
  for (Value operand : scalar->getOperands()) {
    operands.push_back(dyn_cast<Attribute>(getKnown(operand)));
    if (!operands.back())
      return;
  }
  // A fold may change its op, so it gets a copy.
  OwningOpRef<Operation *> copy = scalar->clone();
  SmallVector<OpFoldResult, 1> folded;
  if (failed(copy->fold(operands, folded)) || folded.empty())
    return;
  auto value = dyn_cast<Value>(folded.front());
  OpFoldResult result = value ? getKnown(value) : folded.front();
  if (auto integer = dyn_cast_or_null<IntegerAttr>(dyn_cast<Attribute>(result)))
    known[scalar->getResult(0)] = integer;
}

void Unroller::convertLookup(tensor::ExtractOp extract) {
  SmallVector<OpFoldResult> indices = llvm::map_to_vector(
      extract.getIndices(), [&](Value index) { return getKnown(index); });
  uint64_t selects =
      space.getNumIterations() * getNumElements(extract.getTensor());
  if (selects <= kSelectLimit ||
      llvm::all_of(indices, llvm::IsaPred<Attribute>))
    convertExtract(scalarizer, extract, indices);
}

/// The last iteration takes the ops of the body, so that handles keep them.
void Unroller::emitIteration(ArrayRef<int64_t> point, bool isLast) {
  SmallVector<Value> arguments;
  for (OpOperand &operand :
       op->getOpOperands().take_front(body->getNumArguments()))
    arguments.push_back(getElement(operand, point));

  SmallVector<Operation *> emitted;
  if (isLast) {
    llvm::append_range(emitted, llvm::make_pointer_range(*body));
    rewriter.inlineBlockBefore(body, op, arguments);
  } else {
    IRMapping mapping;
    mapping.map(body->getArguments(), arguments);
    for (Operation &scalar : *body)
      emitted.push_back(rewriter.clone(scalar, mapping));
  }

  Operation *yield = emitted.pop_back_val();
  known.clear();
  for (Operation *scalar : emitted) {
    if (auto index = dyn_cast<linalg::IndexOp>(scalar)) {
      rewriter.setInsertionPoint(index);
      scalarizer.replace(index, constants.get(point[index.getDim()]));
    } else if (hasLookups) {
      scalar->walk([&](Operation *nested) {
        if (isLookup(nested))
          convertLookup(cast<tensor::ExtractOp>(nested));
        else
          evaluate(nested);
      });
    }
  }

  MutableArrayRef<OpOperand> inits =
      op->getOpOperands().take_back(op->getNumResults());
  for (auto [init, value] : llvm::zip(inits, yield->getOperands()))
    getElement(init, point) = value;
  rewriter.eraseOp(yield);
  rewriter.setInsertionPoint(op);
}

void Unroller::run() {
  prepareBody();
  passOnAttributes();
  rewriter.setInsertionPoint(op);
  unpackOperands();
  SmallVector<int64_t> point(space.getSizes().size());
  for (uint64_t left = space.getNumIterations(); left > 0; --left) {
    emitIteration(point, /*isLast=*/left == 1);
    advance(point, space.getSizes());
  }
  replaceByElements(scalarizer, op,
                    ArrayRef(elements).take_back(op->getNumResults()));
}

void scalpel::unroll(Scalarizer &scalarizer, linalg::LinalgOp op,
                     int64_t maxElements) {
  Unroller(scalarizer, op, maxElements).run();
}
