//===- Inputs.h - Finds inputs that a function accepts --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INPUTS_H
#define SCALPEL_LIB_EQUIVALENCE_INPUTS_H

#include "Interpreter/Runtime.h"
#include "Values.h"
#include "scalpel/Equivalence/Compare.h"

namespace mlir::scalpel::equivalence {

/// The inputs that a function can be given. Its dynamic dims and integer
/// scalars are often tied together, so they are knobs that can be turned until
/// it accepts them.
class Inputs {
public:
  static OrRefusal<Inputs> analyze(const Snapshot &snapshot,
                                   const CheckOptions &options);

  /// The run with this number. `accepted` are earlier ones that worked.
  Trial propose(unsigned number, ArrayRef<Trial> accepted,
                Random &random) const;
  /// Changes a trial on which the original has trapped.
  void repair(Trial &trial, const Trap &trap, Random &random) const;
  /// Whether trials can differ at all.
  bool hasChoices() const;

  Dims getSizes(const Trial &trial, unsigned argument) const;
  /// Works in any process.
  std::vector<Scalar> getCells(const Trial &trial, unsigned argument) const;
  /// Works inside `Runtime::run`.
  SmallVector<Array> makeArguments(const Trial &trial) const;

private:
  struct Argument {
    Type type;
    Element element;
    Dims shape;
    /// What the user has fixed it to, or null.
    Attribute value;
    unsigned firstKnob;
  };
  struct Knob {
    Element element;
    /// The most that a dim is proposed to be; 0 for a scalar.
    int64_t maxSize;
    bool isDim() const { return maxSize > 0; }
  };

  explicit Inputs(ModuleOp payload) : generator(payload) {}
  std::optional<Refusal> add(func::FuncOp function, unsigned number,
                             Attribute given);
  void findAliases(func::FuncOp function);
  void proposeKnobs(Trial &trial, unsigned number, Random &random) const;
  void turn(Trial &trial, size_t knob, int64_t value) const;
  bool resolve(Trial &trial, Mismatch mismatch, Random &random) const;
  double countElements(const Trial &trial) const;
  void fill(const Trial &trial, unsigned argument,
            MutableArrayRef<Scalar> cells) const;

  ValueGenerator generator;
  SmallVector<Argument, 0> arguments;
  SmallVector<Knob> knobs;
  /// The pairs of arguments that a caller may pass the same buffer for.
  std::vector<std::vector<int64_t>> aliases;
};

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INPUTS_H
