//===- list-linalg-ops.cpp - Lists the named structured ops ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Prints a line for each named structured op that the linalg dialect registers:
// its name, its attributes and, unless its attributes decide them, its default
// iterator types and maps. It shares no code with the recognizer, so that tests
// notice an op which that misses.

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;

/// An op of any rank is shown on operands of rank 0, where it has no loops.
static void printLoops(RegisteredOperationName name, raw_ostream &os) {
  Builder builder(name.getContext());
  Block block;
  Value operand = block.addArgument(MemRefType::get({}, builder.getF32Type()),
                                    builder.getUnknownLoc());
  OperationState state(operand.getLoc(), name);
  state.addOperands({operand, operand});
  state.addAttribute("operandSegmentSizes",
                     builder.getDenseI32ArrayAttr({1, 1}));
  block.push_back(Operation::create(state));
  auto op = cast<linalg::LinalgOp>(block.back());
  os << llvm::interleaved(op.getIteratorTypesArray(), " ") << '|'
     << op.getIndexingMaps();
}

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<linalg::LinalgDialect>();
  raw_ostream &os = llvm::outs();
  for (RegisteredOperationName name : context.getRegisteredOperations()) {
    StringRef mnemonic = name.stripDialect();
    if (!name.hasInterface<linalg::LinalgOp>() ||
        llvm::is_contained({"generic", "map", "elementwise", "contract"},
                           mnemonic))
      continue;
    os << mnemonic << '|' << llvm::interleaved(name.getAttributeNames()) << '|';
    if (name.hasTrait<OpTrait::AttrSizedOperandSegments>())
      printLoops(name, os);
    else
      os << '|';
    os << '\n';
  }
}
