//===- Kernel.cpp - Elementwise ops ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

#include "Call.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

namespace {
enum Order : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
using Apply = decltype(Kernel::apply);
/// The operand lists of the functions below.
using K = const Kernel &;
using S = const Scalar &;
} // namespace

/// Gives the result of `Compute` the shadows of its operands.
template <Scalar (*Compute)(K, S, S)>
static Scalar shadowed(K kernel, S a, S b, S) {
  uint8_t shadow = a.getShadow() | b.getShadow();
  return shadow ? Scalar::undefined(shadow) : Compute(kernel, a, b);
}

template <typename Number>
static Scalar compare(K kernel, S lhs, S rhs) {
  // Sign extension keeps the unsigned order too.
  auto a = llvm::bit_cast<Number>(lhs.bits);
  auto b = llvm::bit_cast<Number>(rhs.bits);
  Order order = a < b ? Less : a > b ? Greater : a == b ? Equal : Unordered;
  if (order == Unordered && kernel.forbidsNaN)
    return Scalar::undefined(Poison);
  return kernel.to.wrap((kernel.accepted & order) != 0);
}

static Scalar choose(K, S condition, S a, S b) {
  if (condition.getShadow())
    return Scalar::undefined(condition.getShadow());
  return condition.bits ? a : b;
}

template <bool IsSigned>
static Scalar toFloat(K kernel, S a, S) {
  return kernel.to.round(IsSigned ? static_cast<double>(a.getInteger())
                                  : static_cast<double>(kernel.from.encode(a)));
}

template <bool IsSigned>
static Scalar toInteger(K kernel, S a, S) {
  double whole = std::trunc(a.getReal());
  double end = std::ldexp(1.0, kernel.to.width - IsSigned);
  if (std::isnan(whole) || whole >= end || whole < (IsSigned ? -end : 0))
    return Scalar::undefined(Poison);
  return kernel.to.wrap(IsSigned ? static_cast<int64_t>(whole)
                                 : static_cast<uint64_t>(whole));
}

static Scalar reinterpret(K kernel, S a, S) {
  return kernel.to.decode(kernel.from.encode(a));
}

static Scalar raise(K kernel, S a, S b) {
  return kernel.to.round(
      std::pow(a.getReal(), static_cast<double>(b.getInteger())));
}

template <int... Classes>
static Scalar classify(K kernel, S a, S) {
  int found = std::fpclassify(a.getReal());
  if (found == FP_NORMAL &&
      std::ilogb(a.getReal()) <
          llvm::APFloat::semanticsMinExponent(*kernel.from.semantics))
    found = FP_SUBNORMAL;
  return kernel.to.wrap(((found == Classes) || ...));
}

static Scalar makeComplex(K, S a, S b) { return {a.bits, b.bits}; }

template <unsigned Part>
static Scalar takePart(K, S a, S) {
  return a.getPart(Part);
}

std::optional<Kernel> Kernel::get(StringRef name, Element from, Element to) {
  Kernel kernel;
  kernel.from = from;
  kernel.to = to;
  kernel.apply =
      llvm::StringSwitch<Apply>(name)
          .Case("arith.select", choose)
          .Cases({"arith.cmpi", "index.cmp"}, shadowed<compare<int64_t>>)
          .Case("arith.cmpf", shadowed<compare<double>>)
          .Case("arith.sitofp", shadowed<toFloat<true>>)
          .Case("arith.uitofp", shadowed<toFloat<false>>)
          .Case("arith.fptosi", shadowed<toInteger<true>>)
          .Case("arith.fptoui", shadowed<toInteger<false>>)
          .Case("arith.bitcast", shadowed<reinterpret>)
          .Case("math.fpowi", shadowed<raise>)
          .Case("math.isnan", shadowed<classify<FP_NAN>>)
          .Case("math.isinf", shadowed<classify<FP_INFINITE>>)
          .Case("math.isnormal", shadowed<classify<FP_NORMAL>>)
          .Case("math.isfinite",
                shadowed<classify<FP_NORMAL, FP_SUBNORMAL, FP_ZERO>>)
          .Case("complex.create", shadowed<makeComplex>)
          .Case("complex.re", shadowed<takePart<0>>)
          .Case("complex.im", shadowed<takePart<1>>)
          .Default(nullptr);
  if (kernel.apply || findFloatRule(name, kernel) ||
      findIntegerRule(name, kernel))
    return kernel;
  return std::nullopt;
}

/// Reads a predicate by its name, such as `sle`, `une` or `ord`.
static void setPredicate(Kernel &kernel, StringRef name) {
  kernel.accepted = llvm::StringSwitch<uint8_t>(name)
                        .Case("false", 0)
                        .Case("true", Less | Equal | Greater | Unordered)
                        .EndsWith("eq", Equal)
                        .EndsWith("ne", Less | Greater)
                        .EndsWith("lt", Less)
                        .EndsWith("le", Less | Equal)
                        .EndsWith("gt", Greater)
                        .EndsWith("ge", Greater | Equal)
                        .Case("ord", Less | Equal | Greater)
                        .Default(0);
  if (name.starts_with("u") && kernel.from.isFloat())
    kernel.accepted |= Unordered;
  else if (name.starts_with("u"))
    kernel.apply = shadowed<compare<uint64_t>>;
}

static llvm::RoundingMode convert(arith::RoundingMode mode) {
  switch (mode) {
  case arith::RoundingMode::to_nearest_even:
    return llvm::RoundingMode::NearestTiesToEven;
  case arith::RoundingMode::downward:
    return llvm::RoundingMode::TowardNegative;
  case arith::RoundingMode::upward:
    return llvm::RoundingMode::TowardPositive;
  case arith::RoundingMode::toward_zero:
    return llvm::RoundingMode::TowardZero;
  case arith::RoundingMode::to_nearest_away:
    return llvm::RoundingMode::NearestTiesToAway;
  }
  llvm_unreachable("unknown rounding mode");
}

static void readAttributes(Kernel &kernel, Operation *op) {
  if (auto comparison = dyn_cast<arith::CmpIOp>(op))
    setPredicate(kernel, stringifyEnum(comparison.getPredicate()));
  if (auto comparison = dyn_cast<arith::CmpFOp>(op))
    setPredicate(kernel, stringifyEnum(comparison.getPredicate()));
  if (auto comparison = dyn_cast<index::CmpOp>(op))
    setPredicate(kernel, stringifyEnum(comparison.getPred()));
  if (auto truncation = dyn_cast<arith::TruncFOp>(op))
    kernel.rounding = convert(truncation.getRoundingmode().value_or(
        arith::RoundingMode::to_nearest_even));
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    kernel.forbidsSignedWrap = flags.hasNoSignedWrap();
    kernel.forbidsUnsignedWrap = flags.hasNoUnsignedWrap();
  }
  TypeSwitch<Operation *>(op)
      .Case<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp, arith::ShRUIOp>(
          [&](auto flagged) {
            kernel.forbidsRemainder = flagged.getIsExact();
          });
  kernel.forbidsNaN = hasFastMath(op, arith::FastMathFlags::nnan);
  kernel.forbidsInfinity = hasFastMath(op, arith::FastMathFlags::ninf);
}

bool equivalence::hasFastMath(Operation *op, arith::FastMathFlags flag) {
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  auto flags = flagged ? flagged.getFastMathFlagsAttr() : nullptr;
  return flags && bitEnumContainsAll(flags.getValue(), flag);
}

static bool isAccumulator(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *owner = argument ? argument.getOwner()->getParentOp() : nullptr;
  if (auto structured = dyn_cast_if_present<linalg::LinalgOp>(owner))
    return structured.getNumReductionLoops() > 0;
  return isa_and_present<LoopLikeOpInterface>(owner);
}

std::optional<Kernel> Kernel::get(Operation *op, unsigned number) {
  if (op->getNumOperands() == 0)
    return std::nullopt;
  Value result = op->getResult(number);
  std::optional<Kernel> kernel = get(
      (op->getName().getStringRef() + (number ? "#1" : "")).str(),
      Element::of(op->getOperand(0).getType()), Element::of(result.getType()));
  if (!kernel)
    return std::nullopt;
  readAttributes(*kernel, op);
  // A payload that widens a result asks for that rounding, in any order.
  kernel->isNoisy =
      !llvm::all_of(result.getUsers(), llvm::IsaPred<arith::ExtFOp>);
  kernel->accumulates = llvm::any_of(op->getOperands(), isAccumulator);
  return kernel;
}

static Array mapLanes(const Kernel &kernel, Call &call) {
  std::array<const Scalar *, 3> cells;
  const Array *first = nullptr;
  for (size_t number = 0; number < cells.size(); ++number) {
    const Port &operand =
        call.getOperands()[std::min(number, call.getOperands().size() - 1)];
    const Array &array = call.getArray(operand.value);
    first = first ? first : &array;
    requireSizes(array.sizes, first->sizes);
    cells[number] = array.getData();
  }
  Array result = Array::allocate(kernel.to, first->sizes);
  spend(result.getNumElements());
  for (auto [lane, cell] : llvm::enumerate(result.getCells()))
    cell = kernel(cells[0][lane], cells[1][lane], cells[2][lane]);
  return result;
}

static Routine getConstantRoutine(Operation *op) {
  Attribute value;
  if (!matchPattern(op, m_Constant(&value)))
    return nullptr;
  std::optional<Scalar> scalar = makeScalar(value);
  if (!scalar)
    return nullptr;
  return [scalar = *scalar](Call &call) { call.setScalar(scalar); };
}

Routine equivalence::getElementwiseRoutine(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>())
    return getConstantRoutine(op);
  SmallVector<Kernel, 1> kernels;
  for (unsigned number = 0; number < op->getNumResults(); ++number) {
    std::optional<Kernel> kernel = Kernel::get(op, number);
    if (!kernel)
      return nullptr;
    kernels.push_back(*kernel);
  }
  if (kernels.empty())
    return nullptr;

  if (llvm::all_of(op->getOperandTypes(),
                   llvm::IsaPred<VectorType, TensorType>))
    return [kernels](Call &call) {
      for (auto [number, kernel] : llvm::enumerate(kernels))
        call.setResult(mapLanes(kernel, call), number);
    };
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>))
    return nullptr;
  return [kernels](Call &call) {
    ArrayRef<Port> operands = call.getOperands();
    const Port *result = call.getResults().data();
    for (const Kernel &kernel : kernels)
      call[*result++] =
          kernel(call[operands.front()], call[operands[operands.size() / 2]],
                 call[operands.back()]);
  };
}
