//===- Values.cpp - Generates and prints scalars --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Values.h"

#include "Interpreter/Call.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

/// An index is a size or an offset, which the payload may multiply.
static constexpr int64_t kMaxIndex = 1024;

uint64_t Random::next() {
  std::array<uint8_t, sizeof(state)> bytes;
  std::memcpy(bytes.data(), &state, sizeof(state));
  state += 0x9e3779b97f4a7c15;
  return llvm::xxh3_64bits(bytes);
}

ValueGenerator::ValueGenerator(ModuleOp payload) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  reals = {0.0, -0.0, infinity, -infinity, std::nan(""), 0.5, -2.5, 200};
  std::vector<double> found;
  payload.walk([&](Operation *op) {
    TypedAttr constant;
    if (!op->hasTrait<OpTrait::ConstantLike>() ||
        !matchPattern(op, m_Constant(&constant)))
      return;
    auto splat = dyn_cast<SplatElementsAttr>(constant);
    std::optional<Scalar> value =
        makeScalar(splat ? splat.getSplatValue<Attribute>() : constant);
    if (value && !Element::of(constant.getType()).isFloat())
      integers.push_back(value->getInteger());
    else if (value && std::abs(std::log2(std::abs(value->getReal()))) < 10)
      found.push_back(value->getReal());
  });
  llvm::sort(integers);
  integers.erase(llvm::unique(integers), integers.end());
  llvm::sort(found);
  reals.insert(reals.end(), found.begin(), llvm::unique(found));
}

Scalar ValueGenerator::makeEdge(Element element, Random &random) const {
  if (element.isFloat())
    return element.round(random.pick(reals));
  // One draw to a statement, since compilers order operands differently.
  uint64_t near = random.pick(integers);
  near += random.oneIn(2) ? 0 : random.between(-1, 1);
  if (element.isIndex)
    return element.wrap(std::clamp<int64_t>(near, -kMaxIndex, kMaxIndex));
  if (random.oneIn(2))
    return element.wrap(near);
  return element.wrap((uint64_t{1} << (element.width - 1)) - random.oneIn(2));
}

static double makeReal(Flavor flavor, Random &random) {
  auto between = [&](int64_t low, int64_t high) {
    return static_cast<double>(random.between(low, high));
  };
  constexpr int64_t one = int64_t{1} << 52;
  switch (flavor) {
  case Dense:
    return between(-one, one) * 3 / one;
  case Positive:
    return between(1, 16) / 8;
  case Tiny:
    return between(-1, 2);
  case Fractions:
    return between(-16, 32) / 256;
  default:
    return between(-20, 20) / 8;
  }
}

static int64_t makeInteger(Element element, Flavor flavor, Random &random) {
  if (element.width == 1)
    return random.between(0, 1);
  switch (flavor) {
  case Dense: {
    if (element.isIndex)
      return random.between(0, 40);
    uint64_t bits = random.next();
    return llvm::SignExtend64(bits, random.between(1, element.width));
  }
  case Positive:
    return random.between(1, 7);
  case Tiny:
    return random.between(0, 1);
  case Fractions:
    return random.between(0, 4);
  default:
    return element.isIndex ? random.between(0, 8) : random.between(-9, 12);
  }
}

void ValueGenerator::fill(MutableArrayRef<Scalar> cells, Element element,
                          Flavor flavor, Random &random) const {
  // Many edge values would turn every sum into NaN, and few would not meet.
  size_t rarity = random.oneIn(2) ? 2 : 1 + cells.size() / 2;
  auto makePart = [&] {
    if (flavor == Edge && random.oneIn(rarity))
      return makeEdge(element, random).bits;
    return element.isFloat()
               ? element.round(makeReal(flavor, random)).bits
               : element.wrap(makeInteger(element, flavor, random)).bits;
  };
  for (Scalar &cell : cells)
    cell = {makePart(), element.isComplex ? makePart() : 0};
}

/// The fewest digits that give the same float again.
static std::string formatReal(Scalar scalar, Element element, bool isLiteral) {
  double real = scalar.getReal();
  if (!std::isfinite(real) && isLiteral)
    return llvm::formatv("{0:X}", element.encode(scalar));
  if (!std::isfinite(real))
    return std::isnan(real) ? "nan" : real < 0 ? "-inf" : "inf";
  std::array<char, 32> digits;
  for (int count = 6; count <= 17; ++count) {
    std::snprintf(digits.data(), digits.size(), "%.*g", count, real);
    if (element.round(std::strtod(digits.data(), nullptr)).getReal() == real)
      break;
  }
  std::string text = digits.data();
  if (!StringRef(text).contains('.'))
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

std::string equivalence::format(Scalar scalar, Element element,
                                bool isLiteral) {
  if (scalar.getShadow())
    return scalar.getShadow() & Poison ? "poison" : "uninitialized";
  if (std::exchange(element.isComplex, false))
    return "(" + format(scalar.getPart(0), element, isLiteral) + ", " +
           format(scalar.getPart(1), element, isLiteral) + ")";
  if (element.isFloat())
    return formatReal(scalar, element, isLiteral);
  if (element.width == 1)
    return scalar.bits ? "true" : "false";
  return std::to_string(scalar.getInteger());
}

std::string equivalence::format(ArrayRef<Scalar> cells, ArrayRef<int64_t> sizes,
                                Element element, bool isLiteral) {
  if (cells.empty())
    return "";
  if (sizes.empty())
    return format(cells.front(), element, isLiteral);
  size_t length = cells.size() / sizes.front();
  SmallVector<std::string> rows;
  for (; !cells.empty(); cells = cells.drop_front(length))
    rows.push_back(format(cells.take_front(length), sizes.drop_front(), element,
                          isLiteral));
  return llvm::interleaved_array(rows).str();
}

std::string equivalence::formatShape(ArrayRef<int64_t> sizes) {
  return llvm::interleaved(sizes, "x").str();
}
