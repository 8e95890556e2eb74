//===- Call.h - One execution of one op -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_EQUIVALENCE_INTERPRETER_CALL_H
#define SCALPEL_LIB_EQUIVALENCE_INTERPRETER_CALL_H

#include "Runtime.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/ValueRange.h"

#include <functional>

namespace mlir::scalpel::equivalence {

class Call;
struct Instruction;

/// What `vector.vscale` is taken to be.
inline constexpr int64_t kVectorScale = 2;

/// Does the work of an op in the child process. Another thread may have held
/// the context's locks when that was forked, so a routine must not create or
/// print types and attributes.
using Routine = std::function<void(Call &)>;

/// Where a value is in its frame.
struct Port {
  Value value;
  Element element;
  unsigned slot = 0;
  bool isArray = false;
  /// Whether reading the port may move the array out of the frame.
  bool isLastUse = false;
};

struct BasicBlock {
  std::vector<Port> arguments;
  std::vector<Instruction> instructions;
};
using Body = std::vector<BasicBlock>;

struct Function {
  Body body;
  unsigned numScalars = 0;
  unsigned numArrays = 0;
};

/// An op that is ready to run.
struct Instruction {
  Operation *op = nullptr;
  Routine routine;
  /// Those of the op, then those of the `vector.mask` around it.
  SmallVector<Port, 3> operands;
  SmallVector<Port, 1> results;
  /// The arrays that nothing reads after this op.
  SmallVector<unsigned, 0> dyingSlots;
  std::vector<Body> regions;
  /// Positions in the enclosing body.
  SmallVector<unsigned, 0> successors;
  const Function *callee = nullptr;
};

/// Runs `body`, whose arguments are set, and returns what it yields.
ArrayRef<Port> runBody(const Body &body, Frame &frame);

/// Copies all values at once, so the two lists may overlap.
void transfer(Frame &target, ArrayRef<Port> to, Frame &source,
              ArrayRef<Port> from);

/// What a routine sees of its op's operands, results and regions.
class Call {
public:
  Call(const Instruction &instruction, Frame &frame)
      : instruction(instruction), frame(frame) {}

  ArrayRef<Port> getOperands() const { return instruction.operands; }
  ArrayRef<Port> getResults() const { return instruction.results; }
  Scalar &operator[](const Port &port) { return frame.scalars[port.slot]; }

  Array &getArray(Value operand) { return frame.arrays[find(operand).slot]; }
  Scalar getScalar(Value operand) { return (*this)[find(operand)]; }
  /// These trap on a value that is not defined.
  int64_t getIndex(Value operand);
  Dims getIndices(ValueRange operands);
  /// `numbers`, with the next of `operands` in each dynamic place.
  Dims getIndices(ArrayRef<int64_t> numbers, ValueRange operands);
  /// True if `mask` is null.
  bool isEnabled(Value mask, ArrayRef<int64_t> lane);

  /// The operand as an array, of rank 0 for a scalar. On the last use it is
  /// moved out of the frame, so that it can be written without a copy.
  Array take(Value operand) { return take(find(operand)); }
  Array take(const Port &operand);
  /// The destination of a destination-style op.
  Array takeForWriting(Value operand);

  /// Traps unless `array` has the shape of the result's type. A scalar result
  /// takes an array of rank 0.
  void setResult(Array array, unsigned number = 0);
  void setScalar(Scalar scalar, unsigned number = 0) {
    (*this)[getResults()[number]] = scalar;
  }
  void setIndex(int64_t index, unsigned number = 0) {
    setScalar(getResults()[number].element.wrap(index), number);
  }
  void setPoison();
  /// An uninitialized array for the first result, which has a static shape
  /// apart from `dynamicSizes`.
  Array allocateResult(ValueRange dynamicSizes = {});

  ArrayRef<Port> getArguments(unsigned region) const {
    return instruction.regions[region].front().arguments;
  }
  ArrayRef<Port> run(unsigned region) {
    return runBody(instruction.regions[region], frame);
  }
  void assign(ArrayRef<Port> to, ArrayRef<Port> from) {
    transfer(frame, to, frame, from);
  }

  /// Makes this terminator branch, with `operands`.
  void branch(unsigned successor, OperandRange operands);

  const Instruction &instruction;
  Frame &frame;

private:
  friend ArrayRef<Port> runBody(const Body &body, Frame &frame);
  const Port &find(Value operand) const;

  std::optional<unsigned> nextBlock;
  ArrayRef<Port> forwarded;
};

/// The mask of the `vector.mask` around `op`, or null.
Value getOuterMask(Operation *op);

/// The shape of the array for a ranked type. The dims of the vectors in a
/// memref of vectors count as dims of the array.
Dims getArrayShape(Type type);

/// Null unless `type` is a memref with an explicit layout.
StridedLayoutAttr getLayout(Type type);

/// A contiguous array that holds `elements`.
Array makeArray(ElementsAttr elements);
bool canMakeArray(Attribute attribute);
void readElements(ElementsAttr elements, MutableArrayRef<Scalar> cells);

/// The value of an integer, float or complex constant.
std::optional<Scalar> makeScalar(Attribute attribute);

/// The memory of a `memref.global` in this run.
Array getGlobal(Operation *op);

/// Each returns the routine for `op`, or null if it has none.
Routine getControlFlowRoutine(Operation *op);
Routine getElementwiseRoutine(Operation *op);
Routine getLinalgRoutine(Operation *op);
Routine getMemRefRoutine(Operation *op);
Routine getTensorRoutine(Operation *op);
Routine getVectorRoutine(Operation *op);
Routine getVectorAccessRoutine(Operation *op);
Routine getVectorReductionRoutine(Operation *op);

} // namespace mlir::scalpel::equivalence

#endif // SCALPEL_LIB_EQUIVALENCE_INTERPRETER_CALL_H
