//===- IntegerRules.cpp - Arithmetic on integers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "Runtime.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

namespace {
/// Holds the exact result of an op on 64 bits.
using Wide = __int128;

struct Operands {
  Wide a;
  Wide b;
  unsigned width;
};

enum Trait : uint8_t {
  Signed = 0,
  Unsigned = 1,
  Divides = 2,
  Shifts = 4,
  /// The result is zero if one operand is, whatever the other holds.
  ZeroAbsorbs = 8,
};

struct Rule {
  /// `#1` stands for an op's second result.
  StringLiteral names;
  unsigned traits;
  Wide (*compute)(Operands);
};
} // namespace

static Wide multiply(Wide a, Wide b) {
  return static_cast<Wide>(static_cast<unsigned __int128>(a) * b);
}

static Wide divideDown(Wide a, Wide b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static Wide raise(Operands x) {
  if (x.b < 0 && x.a == 0)
    trap("divides by zero");
  if (x.b < 0 && x.a != 1 && x.a != -1)
    return 0;
  Wide power = 1;
  for (Wide left = x.b < 0 ? -x.b : x.b; left; left >>= 1) {
    power = left & 1 ? multiply(power, x.a) : power;
    x.a = multiply(x.a, x.a);
  }
  return power;
}

// clang-format off
static constexpr Rule kRules[] = {
  {"arith.addi index.add arith.addui_extended", Signed,
   [](Operands x) { return x.a + x.b; }},
  {"arith.addui_extended#1", Unsigned,
   [](Operands x) { return (x.a + x.b) >> x.width; }},
  {"arith.subi index.sub", Signed, [](Operands x) { return x.a - x.b; }},
  {"arith.muli index.mul arith.mulsi_extended arith.mului_extended",
   ZeroAbsorbs, [](Operands x) { return multiply(x.a, x.b); }},
  {"arith.mulsi_extended#1", Signed,
   [](Operands x) { return multiply(x.a, x.b) >> x.width; }},
  {"arith.mului_extended#1", Unsigned,
   [](Operands x) { return multiply(x.a, x.b) >> x.width; }},
  {"arith.divsi index.divs", Divides, [](Operands x) { return x.a / x.b; }},
  {"arith.divui index.divu", Divides | Unsigned,
   [](Operands x) { return x.a / x.b; }},
  {"arith.remsi index.rems", Divides, [](Operands x) { return x.a % x.b; }},
  {"arith.remui index.remu", Divides | Unsigned,
   [](Operands x) { return x.a % x.b; }},
  {"arith.floordivsi index.floordivs", Divides,
   [](Operands x) { return divideDown(x.a, x.b); }},
  {"arith.ceildivsi index.ceildivs", Divides,
   [](Operands x) { return -divideDown(-x.a, x.b); }},
  {"arith.ceildivui index.ceildivu", Divides | Unsigned,
   [](Operands x) { return -divideDown(-x.a, x.b); }},
  {"arith.andi index.and", ZeroAbsorbs, [](Operands x) { return x.a & x.b; }},
  {"arith.ori index.or", Signed, [](Operands x) { return x.a | x.b; }},
  {"arith.xori index.xor", Signed, [](Operands x) { return x.a ^ x.b; }},
  {"arith.shli index.shl", Shifts,
   [](Operands x) { return multiply(x.a, Wide{1} << x.b); }},
  {"arith.shrsi index.shrs", Shifts, [](Operands x) { return x.a >> x.b; }},
  {"arith.shrui index.shru", Shifts | Unsigned,
   [](Operands x) { return x.a >> x.b; }},
  {"arith.maxsi index.maxs arith.maxs", Signed,
   [](Operands x) { return std::max(x.a, x.b); }},
  {"arith.maxui index.maxu arith.maxu", Unsigned,
   [](Operands x) { return std::max(x.a, x.b); }},
  {"arith.minsi index.mins arith.mins", Signed,
   [](Operands x) { return std::min(x.a, x.b); }},
  {"arith.minui index.minu arith.minu", Unsigned,
   [](Operands x) { return std::min(x.a, x.b); }},
  {"arith.extsi arith.trunci arith.index_cast index.casts", Signed,
   [](Operands x) { return x.a; }},
  {"arith.extui arith.index_castui index.castu", Unsigned,
   [](Operands x) { return x.a; }},
  {"math.absi", Signed, [](Operands x) { return x.a < 0 ? -x.a : x.a; }},
  {"math.ipowi", Signed, raise},
  {"math.ctpop", Unsigned,
   [](Operands x) -> Wide { return llvm::popcount<uint64_t>(x.a); }},
  {"math.ctlz", Unsigned,
   [](Operands x) -> Wide { return x.width - llvm::bit_width<uint64_t>(x.a); }},
  {"math.cttz", Unsigned, [](Operands x) -> Wide {
     return x.a ? llvm::countr_zero<uint64_t>(x.a) : x.width; }},
};
// clang-format on

static Wide widen(const Element &element, const Scalar &scalar,
                  bool isUnsigned) {
  if (isUnsigned)
    return scalar.bits & llvm::maskTrailingOnes<uint64_t>(element.width);
  return scalar.getInteger();
}

static Scalar applyRule(const Kernel &kernel, const Scalar &a, const Scalar &b,
                        const Scalar &) {
  const Rule &rule = kRules[kernel.rule];
  auto isZero = [](const Scalar &x) { return !x.getShadow() && !x.bits; };
  if (rule.traits & Divides && isZero(b))
    trap("divides by zero", Mismatch{0, 2});
  if (uint8_t shadow = a.getShadow() | b.getShadow()) {
    bool isAbsorbed = rule.traits & ZeroAbsorbs && (isZero(a) || isZero(b));
    return Scalar::undefined(isAbsorbed ? shadow & Poison : shadow);
  }
  if (rule.traits & Shifts && widen(kernel.from, b, true) >= kernel.from.width)
    return Scalar::undefined(Poison);

  if (kernel.forbidsRemainder) {
    Wide divisor = widen(kernel.from, b, rule.traits & Unsigned);
    if (widen(kernel.from, a, rule.traits & Unsigned) %
        (rule.traits & Shifts ? Wide{1} << divisor : divisor))
      return Scalar::undefined(Poison);
  }

  Scalar result;
  auto overflows = [&](bool isUnsigned) {
    Wide exact =
        rule.compute({widen(kernel.from, a, isUnsigned),
                      widen(kernel.from, b, isUnsigned), kernel.from.width});
    result = kernel.to.wrap(exact);
    return exact != widen(kernel.to, result, isUnsigned);
  };
  if (kernel.forbidsUnsignedWrap && overflows(/*isUnsigned=*/true))
    return Scalar::undefined(Poison);
  if (!overflows(rule.traits & Unsigned))
    return result;
  if (rule.traits & Divides)
    trap("divides the lowest integer by -1");
  return kernel.forbidsSignedWrap ? Scalar::undefined(Poison) : result;
}

bool equivalence::findIntegerRule(StringRef name, Kernel &kernel) {
  for (auto [number, rule] : llvm::enumerate(kRules)) {
    if (rule.names.contains(name) &&
        llvm::is_contained(llvm::split(rule.names, ' '), name)) {
      kernel.apply = applyRule;
      kernel.rule = number;
      return true;
    }
  }
  return false;
}
