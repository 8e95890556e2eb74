//===- Inputs.cpp - Finds inputs that a function accepts ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "Interpreter/Call.h"
#include "Interpreter/Program.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

/// Dynamic dims are proposed so that an argument has about this many elements
/// at most, and no dim is larger than a big tile and a remainder.
static constexpr double kMaxElements = 2048;
static constexpr int64_t kMaxProposedSize = 70;
static constexpr int64_t kMaxRepairedSize = 1 << 24;
static constexpr double kMaxTiedElements = 1 << 16;
/// The first runs have separate buffers, so that the plainest difference shows.
static constexpr unsigned kFirstAliasedRun = 8;

namespace {
/// How knobs are proposed. The count is coprime to that of the flavors.
enum Strategy : uint8_t {
  Distinct,
  Small,
  Large,
  Equal,
  WithZero,
  Round,
  NearAccepted,
};
constexpr unsigned kNumStrategies = NearAccepted + 1;
} // namespace

/// Narrows `shape` to what `given` says, and returns whether that fits `type`.
static bool constrain(Dims &shape, Type type, Attribute given) {
  auto shaped = dyn_cast<ShapedType>(type);
  auto typed = dyn_cast<TypedAttr>(given);
  if (!shaped)
    return typed && typed.getType() == type && makeScalar(given);
  if (auto sizes = dyn_cast<DenseI64ArrayAttr>(given))
    shape.assign(sizes.asArrayRef());
  else if (canMakeArray(given) &&
           getElementTypeOrSelf(given) == shaped.getElementType())
    shape = getArrayShape(typed.getType());
  else
    return false;
  return llvm::all_of(shape, [](int64_t size) { return size >= 0; }) &&
         (!shaped.hasRank() ||
          succeeded(verifyCompatibleShape(shape, getArrayShape(type))));
}

std::optional<Refusal> Inputs::add(func::FuncOp function, unsigned number,
                                   Attribute given) {
  Type type = function.getArgumentTypes()[number];
  auto shaped = dyn_cast<ShapedType>(type);
  Argument argument = {
      type, Element::of(type), {}, {}, static_cast<unsigned>(knobs.size())};
  if (given && !isa<UnitAttr>(given)) {
    if (!constrain(argument.shape, type, given))
      return Refusal(function,
                     "the input {0} does not fit argument {1} of type {2}",
                     given, number, type);
    argument.value = isa<DenseI64ArrayAttr>(given) ? nullptr : given;
  } else if (shaped && !shaped.hasRank()) {
    return Refusal(function,
                   "argument {0} is unranked; give its shape in 'inputs'",
                   number);
  } else {
    argument.shape = getArrayShape(type);
  }

  size_t numDynamic = llvm::count_if(argument.shape, ShapedType::isDynamic);
  double root = std::pow(kMaxElements, 1 / std::max<double>(numDynamic, 1));
  knobs.append(numDynamic,
               {{}, std::clamp<int64_t>(root, 3, kMaxProposedSize)});
  if (type.isIntOrIndex() && !argument.value)
    knobs.push_back({argument.element, 0});
  arguments.push_back(std::move(argument));
  return std::nullopt;
}

void Inputs::findAliases(func::FuncOp function) {
  auto mayAlias = [&](unsigned number) {
    return isa<MemRefType>(arguments[number].type) &&
           !arguments[number].value &&
           !function.getArgAttr(number, "llvm.noalias");
  };
  for (unsigned second = 0; second < arguments.size(); ++second)
    for (unsigned first = 0; first < second && mayAlias(second); ++first)
      if (mayAlias(first) && arguments[first].type == arguments[second].type &&
          arguments[first].shape == arguments[second].shape)
        aliases.push_back({first, second});
}

OrRefusal<Inputs> Inputs::analyze(const Snapshot &snapshot,
                                  const CheckOptions &options) {
  func::FuncOp function = snapshot.function;
  ArrayRef<Attribute> given =
      options.inputs ? options.inputs.getValue() : ArrayRef<Attribute>();
  if (given.size() > function.getNumArguments())
    return Refusal(function, "'inputs' has {0} entries for {1} arguments",
                   given.size(), function.getNumArguments());
  Inputs inputs(*snapshot.module);
  for (unsigned number = 0; number < function.getNumArguments(); ++number)
    if (auto refusal = inputs.add(
            function, number, number < given.size() ? given[number] : nullptr))
      return std::move(*refusal);
  if (!options.noAlias)
    inputs.findAliases(function);
  return inputs;
}

bool Inputs::hasChoices() const {
  return llvm::any_of(arguments,
                      [](const Argument &argument) { return !argument.value; });
}

void Inputs::turn(Trial &trial, size_t knob, int64_t value) const {
  trial.knobs[knob] = knobs[knob].isDim()
                          ? std::clamp<int64_t>(value, 0, kMaxRepairedSize)
                          : knobs[knob].element.wrap(value).getInteger();
}

void Inputs::proposeKnobs(Trial &trial, unsigned number, Random &random) const {
  auto strategy = static_cast<Strategy>(number % kNumStrategies);
  int64_t shared = random.between(0, 1 << 20);
  for (auto [position, knob] : llvm::enumerate(knobs)) {
    int64_t &value = trial.knobs.emplace_back();
    int64_t modest = std::min<int64_t>(knob.maxSize, 9);
    if (strategy == WithZero && random.oneIn(knobs.size() + 1)) {
      value = 0;
    } else if (!knob.isDim()) {
      // The flavors suit data. Here they must not always meet the same sizes.
      Scalar scalar;
      generator.fill(scalar, knob.element,
                     static_cast<Flavor>(random.oneIn(3)
                                             ? random.next() % kNumFlavors
                                             : trial.flavor),
                     random);
      value = scalar.getInteger();
    } else if (strategy == Distinct) {
      value = 2 + (shared + static_cast<int64_t>(position)) % (modest - 1);
    } else if (strategy == Large) {
      value = random.between(knob.maxSize / 3, knob.maxSize);
    } else if (strategy == Equal) {
      value = std::min(1 + shared % 6, knob.maxSize);
    } else if (strategy == Round) {
      value = std::min(random.pick(std::array{4L, 8L, 12L, 16L}),
                       knob.maxSize / 2 * 2);
    } else {
      value = random.between(1, std::min<int64_t>(modest, 5));
    }
  }
}

Trial Inputs::propose(unsigned number, ArrayRef<Trial> accepted,
                      Random &random) const {
  Trial trial;
  trial.seed = random.next();
  trial.flavor = number % kNumFlavors;
  proposeKnobs(trial, number, random);
  if (number % kNumStrategies == NearAccepted && !accepted.empty() &&
      !knobs.empty()) {
    trial.knobs = random.pick(accepted).knobs;
    size_t knob = random.next() % knobs.size();
    turn(trial, knob, multiplyAdd(trial.knobs[knob], 1, random.between(1, 3)));
  }
  if (!aliases.empty() && number >= kFirstAliasedRun && random.oneIn(3))
    trial.aliases = random.pick(aliases);
  return trial;
}

/// Guesses how `found` came from the knobs: as one of them, as a product, or as
/// a sum. Returns false if it has no guess.
bool Inputs::resolve(Trial &trial, Mismatch mismatch, Random &random) const {
  auto [found, needed] = mismatch;
  if (std::max(found, needed) > kMaxRepairedSize ||
      std::min(found, needed) < -kMaxRepairedSize)
    return false;
  if (!llvm::is_contained(trial.knobs, found) != random.oneIn(4))
    std::swap(found, needed);
  SmallVector<size_t> equal;
  for (auto [knob, value] : llvm::enumerate(trial.knobs))
    if (value == found)
      equal.push_back(knob);
  if (!equal.empty() && !random.oneIn(4)) {
    // Knobs that are equal may be so because they are tied. If they are not,
    // raising them all inflates an argument.
    Trial tied = trial;
    for (size_t knob : equal)
      turn(tied, knob, needed);
    if (random.oneIn(2) &&
        countElements(tied) <= std::max(kMaxTiedElements, countElements(trial)))
      trial = tied;
    else
      turn(trial, random.pick(equal), needed);
    return true;
  }

  size_t knob = random.next() % knobs.size();
  int64_t value = trial.knobs[knob];
  if (value > 0 && found > 0 && found % value == 0 &&
      needed % (found / value) == 0)
    value = needed / (found / value);
  else if (knobs[knob].isDim())
    value += needed - found;
  else
    value = multiplyAdd(std::abs(needed - found), value < 0 ? 1 : -1, value);
  if (value < (knobs[knob].isDim() ? 1 : 0))
    return false;
  turn(trial, knob, value);
  return true;
}

void Inputs::repair(Trial &trial, const Trap &trap, Random &random) const {
  trial.aliases.clear();
  if (trap.mismatch && !knobs.empty() && !random.oneIn(8) &&
      resolve(trial, *trap.mismatch, random))
    return;
  if (knobs.empty() || random.oneIn(3)) {
    trial.seed = random.next();
    trial.flavor = random.next() % kNumFlavors;
    return;
  }
  size_t knob = random.next() % knobs.size();
  turn(trial, knob, random.between(knobs[knob].isDim() ? 1 : 0, 4));
}

Dims Inputs::getSizes(const Trial &trial, unsigned argument) const {
  if (!trial.aliases.empty() && trial.aliases[1] == argument)
    argument = trial.aliases[0];
  unsigned knob = arguments[argument].firstKnob;
  return llvm::map_to_vector<4>(arguments[argument].shape, [&](int64_t size) {
    return ShapedType::isStatic(size) ? size : trial.knobs[knob++];
  });
}

/// Of the arguments that have a dynamic dim.
double Inputs::countElements(const Trial &trial) const {
  double count = 0;
  for (auto [number, argument] : llvm::enumerate(arguments))
    if (ShapedType::isDynamicShape(argument.shape))
      count += multiplyStatic(getSizes(trial, number));
  return count;
}

void Inputs::fill(const Trial &trial, unsigned number,
                  MutableArrayRef<Scalar> cells) const {
  const Argument &argument = arguments[number];
  Random random(uint64_t{trial.seed} << 32 | number);
  if (auto elements = dyn_cast_if_present<ElementsAttr>(argument.value))
    readElements(elements, cells);
  else if (argument.value)
    cells.front() = makeScalar(argument.value).value_or(Scalar());
  else if (argument.type.isIntOrIndex())
    cells.front() = argument.element.wrap(trial.knobs[argument.firstKnob]);
  else
    generator.fill(cells, argument.element, static_cast<Flavor>(trial.flavor),
                   random);
}

std::vector<Scalar> Inputs::getCells(const Trial &trial,
                                     unsigned argument) const {
  std::vector<Scalar> cells(
      ShapedType::getNumElements(getSizes(trial, argument)));
  fill(trial, argument, cells);
  return cells;
}

SmallVector<Array> Inputs::makeArguments(const Trial &trial) const {
  SmallVector<Array> arrays;
  for (auto [number, argument] : llvm::enumerate(arguments)) {
    Array array = Array::allocate(argument.element, getSizes(trial, number));
    spend(4 * array.getNumElements());
    fill(trial, number, array.getCells());
    StridedLayoutAttr layout = getLayout(argument.type);
    arrays.push_back(layout ? array.clone(layout) : array);
  }
  if (!trial.aliases.empty())
    arrays[trial.aliases[1]] = arrays[trial.aliases[0]];
  return arrays;
}
