//===- Program.cpp - A function that is ready to run ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;

static bool isSupported(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  bool hasVectors = isa<ShapedType>(type) &&
                    isa<VectorType>(cast<ShapedType>(type).getElementType());
  if (memref && !memref.getLayout().isIdentity())
    return Element::get(type) && getLayout(type) && !hasVectors;
  return Element::get(type) && (memref || !hasVectors);
}

/// Whether the op around `op` does its work.
static bool isPassive(Operation *op) {
  return isa<linalg::IndexOp, scf::ConditionOp, scf::ReduceOp,
             scf::ReduceReturnOp, memref::AtomicYieldOp>(op) ||
         op->hasTrait<OpTrait::ReturnLike>();
}

static Routine findRoutine(Operation *op) {
  for (auto *find : {getElementwiseRoutine, getTensorRoutine, getLinalgRoutine,
                     getControlFlowRoutine, getMemRefRoutine, getVectorRoutine,
                     getVectorAccessRoutine, getVectorReductionRoutine})
    if (Routine routine = find(op))
      return routine;
  return nullptr;
}

/// Whether `value` is dead after `user`, which is its last use in the text: all
/// its uses are under its own block, and nothing repeats `user`.
static bool diesAt(Value value, Operation *user) {
  Block *home = value.getParentBlock();
  for (; user->getBlock() != home; user = user->getParentOp())
    if (!isa<scf::IfOp, scf::IndexSwitchOp, vector::MaskOp>(
            user->getParentOp()))
      return false;
  // The iterations of a forall share its arguments.
  if (isa<BlockArgument>(value) && isa<scf::ForallOp>(home->getParentOp()))
    return false;
  return llvm::all_of(value.getUsers(), [&](Operation *other) {
    return home->findAncestorOpInBlock(*other);
  });
}

namespace mlir::scalpel::equivalence {
/// Compiles one function. It goes backwards, so it meets last uses first.
class Compiler {
public:
  Compiler(Program &program, SymbolTable &symbols, Function &function)
      : program(program), symbols(symbols), function(function) {}

  Body compile(Region &region);

  /// The reason of the first op that cannot run.
  std::optional<Refusal> refusal;

private:
  Port getPort(Value value, Operation *at);
  void addOperands(Instruction &instruction);
  void bind(Instruction &instruction);

  Program &program;
  SymbolTable &symbols;
  Function &function;
  DenseMap<Value, unsigned> slots;
  DenseMap<Block *, unsigned> positions;
  DenseSet<Value> usedLater;
};
} // namespace mlir::scalpel::equivalence

/// Where a value is defined, its port is only read to pass the value on.
Port Compiler::getPort(Value value, Operation *at) {
  if (!isSupported(value.getType()))
    refusal.emplace(at, "the type {0} is not supported", value.getType());
  bool isArray = isa<ShapedType>(value.getType());
  unsigned &count = isArray ? function.numArrays : function.numScalars;
  auto [slot, isNew] = slots.try_emplace(value, count);
  count += isNew;
  return {value, Element::of(value.getType()), slot->second, isArray,
          /*isLastUse=*/true};
}

void Compiler::addOperands(Instruction &instruction) {
  Operation *op = instruction.op;
  SmallVector<Value> values(op->getOperands());
  bool isTerminator = op->hasTrait<OpTrait::IsTerminator>();
  if (getOuterMask(op) && !isTerminator)
    llvm::append_range(values, op->getParentOp()->getOperands());
  llvm::SmallDenseMap<Value, unsigned> numUses;
  for (Value value : values)
    ++numUses[value];

  for (Value value : values) {
    Port port = getPort(value, op);
    bool dies =
        port.isArray && usedLater.insert(value).second && diesAt(value, op);
    port.isLastUse = dies && numUses[value] == 1;
    // What a terminator yields is read after it has run.
    if (dies && !isTerminator)
      instruction.dyingSlots.push_back(port.slot);
    instruction.operands.push_back(port);
  }
}

void Compiler::bind(Instruction &instruction) {
  Operation *op = instruction.op;
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
    if (!callee || callee.isExternal())
      refusal.emplace(op, "it calls the external function @{0}",
                      call.getCallee());
    else
      instruction.callee = &program.functions[callee];
  }
  if (isPassive(op))
    return;
  // A routine may rely on its op's types.
  if (!refusal || (llvm::all_of(op->getOperandTypes(), isSupported) &&
                   llvm::all_of(op->getResultTypes(), isSupported))) {
    instruction.routine = findRoutine(op);
    if (!instruction.routine)
      refusal.emplace(op, "this {0} is not supported",
                      op->getName().getStringRef());
  }
}

Body Compiler::compile(Region &region) {
  for (auto [position, block] : llvm::enumerate(region))
    positions[&block] = position;
  Body body(region.getBlocks().size());
  for (auto [block, compiled] : llvm::zip_equal(region, body)) {
    for (BlockArgument argument : block.getArguments())
      compiled.arguments.push_back(getPort(argument, region.getParentOp()));
    compiled.instructions.resize(block.getOperations().size());
    for (auto [op, instruction] : llvm::zip_equal(
             llvm::reverse(block), llvm::reverse(compiled.instructions))) {
      instruction.op = &op;
      instruction.regions.resize(op.getNumRegions());
      for (auto [inner, compiledInner] :
           llvm::zip_equal(op.getRegions(), instruction.regions))
        compiledInner = compile(inner);
      addOperands(instruction);
      for (Value result : op.getResults())
        instruction.results.push_back(getPort(result, &op));
      for (Block *successor : op.getSuccessors())
        instruction.successors.push_back(positions[successor]);
      bind(instruction);
    }
  }
  return body;
}

OrRefusal<std::unique_ptr<Program>> Program::compile(ModuleOp module,
                                                     StringRef entry) {
  auto program = std::make_unique<Program>();
  program->module = module.clone();
  expandOps(*program->module);
  SymbolTable symbols(*program->module);
  program->entry = symbols.lookup<func::FuncOp>(entry);
  if (program->entry.isExternal())
    return Refusal(program->entry, "it has no body");
  for (auto op : program->module->getOps<func::FuncOp>()) {
    Function &function = program->functions[op];
    Compiler compiler(*program, symbols, function);
    function.body = compiler.compile(op.getBody());
    if (compiler.refusal)
      return std::move(*compiler.refusal);
  }
  return program;
}

SmallVector<Array> Program::run(ArrayRef<Array> arguments) const {
  const Function &function = functions.at(entry);
  Frame &frame = pushFrame(function.numScalars, function.numArrays);
  for (auto [port, array] :
       llvm::zip_equal(function.body.front().arguments, arguments)) {
    if (port.isArray)
      frame.arrays[port.slot] = array;
    else
      frame.scalars[port.slot] = *array.getData();
  }
  SmallVector<Array> results;
  for (const Port &port : runBody(function.body, frame)) {
    results.push_back(port.isArray ? frame.arrays[port.slot]
                                   : Array::allocate(port.element, {}));
    if (!port.isArray)
      *results.back().getData() = frame.scalars[port.slot];
  }
  Runtime::get().frames.pop_back();
  return results;
}
