//===- FloatRules.cpp - Arithmetic on floats ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "Runtime.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

namespace {
struct Operands {
  double a;
  double b;
  double c;
};

enum Kind : uint8_t {
  /// Changes at most the sign, even of a NaN.
  Sign,
  /// Has no rounding error, or one that is the op's purpose.
  Exact,
  Sum,
  Product,
  Function,
};

struct Rule {
  /// `#1` stands for an op's second result.
  StringLiteral name;
  Kind kind;
  double (*compute)(Operands);
};
} // namespace

/// Orders -0 before +0, and gives NaN if an operand is one.
static double maximum(double a, double b) {
  if (a == b)
    return std::signbit(a) ? b : a;
  return a > b || std::isnan(a) ? a : b;
}

static double minimum(double a, double b) { return -maximum(-a, -b); }

template <double (*Pick)(double, double)>
static double pickNumber(Operands x) {
  return Pick(std::isnan(x.a) ? x.b : x.a, std::isnan(x.b) ? x.a : x.b);
}

template <double (*Compute)(double)>
static double unary(Operands x) {
  return Compute(x.a);
}

template <double (*Compute)(double, double)>
static double binary(Operands x) {
  return Compute(x.a, x.b);
}

static double fuse(Operands x) { return std::fma(x.a, x.b, x.c); }

static constexpr Rule kRules[] = {
    {"arith.addf", Sum, [](Operands x) { return x.a + x.b; }},
    {"arith.subf", Sum, [](Operands x) { return x.a - x.b; }},
    {"arith.mulf", Product, [](Operands x) { return x.a * x.b; }},
    {"arith.divf", Function, [](Operands x) { return x.a / x.b; }},
    {"arith.remf", Exact, binary<std::fmod>},
    {"arith.negf", Sign, [](Operands x) { return -x.a; }},
    {"arith.extf", Exact, [](Operands x) { return x.a; }},
    {"arith.truncf", Exact, [](Operands x) { return x.a; }},
    {"arith.maximumf", Exact, binary<maximum>},
    {"arith.minimumf", Exact, binary<minimum>},
    {"arith.maxnumf", Exact, pickNumber<maximum>},
    {"arith.minnumf", Exact, pickNumber<minimum>},
    {"math.absf", Sign, unary<std::fabs>},
    {"math.acos", Function, unary<std::acos>},
    {"math.acosh", Function, unary<std::acosh>},
    {"math.asin", Function, unary<std::asin>},
    {"math.asinh", Function, unary<std::asinh>},
    {"math.atan", Function, unary<std::atan>},
    {"math.atan2", Function, binary<std::atan2>},
    {"math.atanh", Function, unary<std::atanh>},
    {"math.cbrt", Function, unary<std::cbrt>},
    {"math.ceil", Exact, unary<std::ceil>},
    {"math.clampf", Exact,
     [](Operands x) { return maximum(minimum(x.a, x.c), x.b); }},
    {"math.copysign", Sign, binary<std::copysign>},
    {"math.cos", Function, unary<std::cos>},
    {"math.cosh", Function, unary<std::cosh>},
    {"math.erf", Function, unary<std::erf>},
    {"math.erfc", Function, unary<std::erfc>},
    {"math.exp", Function, unary<std::exp>},
    {"math.exp2", Function, unary<std::exp2>},
    {"math.expm1", Function, unary<std::expm1>},
    {"math.floor", Exact, unary<std::floor>},
    {"math.fma", Sum, fuse},
    {"math.log", Function, unary<std::log>},
    {"math.log10", Function, unary<std::log10>},
    {"math.log1p", Function, unary<std::log1p>},
    {"math.log2", Function, unary<std::log2>},
    {"math.powf", Function, binary<std::pow>},
    {"math.round", Exact, unary<std::round>},
    {"math.roundeven", Exact, unary<std::nearbyint>},
    {"math.rsqrt", Function, [](Operands x) { return 1 / std::sqrt(x.a); }},
    {"math.sin", Function, unary<std::sin>},
    {"math.sincos", Function, unary<std::sin>},
    {"math.sincos#1", Function, unary<std::cos>},
    {"math.sinh", Function, unary<std::sinh>},
    {"math.sqrt", Function, unary<std::sqrt>},
    {"math.tan", Function, unary<std::tan>},
    {"math.tanh", Function, unary<std::tanh>},
    {"math.trunc", Exact, unary<std::trunc>},
    {"vector.fma", Sum, fuse},
};

/// Moves `rounded` by the error that rounding it may have had. A sum might be
/// taken in another order, so its error has the scale of its terms.
static Scalar disturb(const Kernel &kernel, const Noise &noise, Operands x,
                      double exact, Scalar rounded) {
  // Nothing wider tells whether a double was rounded; its last digits do.
  bool wasRounded = kernel.to.width == 64 ? (rounded.bits & 0xfff) != 0
                                          : rounded.getReal() != exact;
  if (!std::isfinite(exact) || (!wasRounded && !noise.movesExactResults))
    return rounded;
  double scale = std::abs(exact);
  if (kRules[kernel.rule].compute == fuse)
    scale = std::max(scale, std::abs(x.c));
  else if (kRules[kernel.rule].kind == Sum)
    scale = std::max({scale, std::abs(x.a), std::abs(x.b)});
  // A sum that is split starts each part from +0.
  if (scale == 0)
    return kernel.accumulates && kRules[kernel.rule].kind == Sum ? Scalar()
                                                                 : rounded;
  int direction = noise.direction;
  if (!direction)
    direction = Runtime::get().coin() & 0x100 ? 1 : -1;
  return kernel.to.round(exact + direction * scale * kernel.to.getEpsilon());
}

static bool breaksFlags(const Kernel &kernel, Operands x, double result) {
  return llvm::any_of(std::array{x.a, x.b, x.c, result}, [&](double value) {
    return (kernel.forbidsNaN && std::isnan(value)) ||
           (kernel.forbidsInfinity && std::isinf(value));
  });
}

static Scalar applyRule(const Kernel &kernel, const Scalar &a, const Scalar &b,
                        const Scalar &c) {
  if (uint8_t shadow = a.getShadow() | b.getShadow() | c.getShadow())
    return Scalar::undefined(shadow);
  const Rule &rule = kRules[kernel.rule];
  Operands x{a.getReal(), b.getReal(), c.getReal()};
  double exact = rule.compute(x);
  Scalar result = rule.kind == Sign ? Scalar::ofReal(exact)
                  : kernel.rounding == llvm::RoundingMode::NearestTiesToEven
                      ? kernel.to.round(exact)
                      : kernel.to.round(exact, kernel.rounding);
  if ((kernel.forbidsNaN || kernel.forbidsInfinity) &&
      breaksFlags(kernel, x, result.getReal()))
    return Scalar::undefined(Poison);
  if (rule.kind < Sum)
    return result;

  Runtime &runtime = Runtime::get();
  if (std::isinf(result.getReal()) && rule.kind != Function)
    runtime.hasOverflowed |=
        std::isfinite(x.a) && std::isfinite(x.b) && std::isfinite(x.c);
  if (runtime.options.noise && kernel.isNoisy)
    return disturb(kernel, *runtime.options.noise, x, exact, result);
  return result;
}

/// A short cut through `applyRule`, for the ops that most time is spent in.
template <typename Real, typename Compute>
static Scalar applyCommon(const Kernel &kernel, const Scalar &a,
                          const Scalar &b, const Scalar &c) {
  double result = static_cast<Real>(Compute()(a.getReal(), b.getReal()));
  if (a.imaginary || b.imaginary || !std::isfinite(result) ||
      Runtime::get().options.noise)
    return applyRule(kernel, a, b, c);
  return Scalar::ofReal(result);
}

template <typename Real>
static decltype(Kernel::apply) findCommon(StringRef name) {
  return llvm::StringSwitch<decltype(Kernel::apply)>(name)
      .Case("arith.addf", applyCommon<Real, std::plus<>>)
      .Case("arith.subf", applyCommon<Real, std::minus<>>)
      .Case("arith.mulf", applyCommon<Real, std::multiplies<>>)
      .Default(applyRule);
}

bool equivalence::findFloatRule(StringRef name, Kernel &kernel) {
  const Rule *rule = llvm::find_if(
      kRules, [&](const Rule &candidate) { return candidate.name == name; });
  if (rule == std::end(kRules))
    return false;
  kernel.apply = kernel.to.semantics == &llvm::APFloat::IEEEsingle()
                     ? findCommon<float>(name)
                 : kernel.to.width == 64 ? findCommon<double>(name)
                                         : applyRule;
  kernel.rule = rule - kRules;
  return true;
}
