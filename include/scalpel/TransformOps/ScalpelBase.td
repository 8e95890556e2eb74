//===- ScalpelBase.td - What the rewrite ops share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_SCALPELBASE_TD
#define SCALPEL_TRANSFORMOPS_SCALPELBASE_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Scalpel_RewriteOpInterface : OpInterface<"RewriteOpInterface"> {
  let description = "A transform op that the driver runs on each target.";
  let cppNamespace = "::mlir::scalpel";
  let methods = [
    InterfaceMethod<"The rewrite, with this op's options.",
                    "std::unique_ptr<::mlir::scalpel::Rewrite>",
                    "createRewrite">,
    InterfaceMethod<"Whether a decline is a remark instead of a failure.",
                    "bool", "getBestEffort">,
    InterfaceMethod<"Whether a target with nothing to do declines.",
                    "bool", "getMustApply", (ins), "", "return false;">,
  ];
}

// Rejects a misspelt attribute, which would otherwise be ignored.
def Scalpel_KnownAttributes : NativeOpTrait<"KnownAttributes"> {
  let cppNamespace = "::mlir::scalpel";
}

class Scalpel_Op<string mnemonic, list<Trait> traits = []>
    : Op<Transform_Dialect, "scalpel." # mnemonic, traits # [
        Scalpel_KnownAttributes,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let cppNamespace = "::mlir::scalpel";
}

// `useOfTargets` is `consumesHandle` or `onlyReadsHandle`.
class Scalpel_RewriteOp<string mnemonic, string useOfTargets, dag options>
    : Scalpel_Op<mnemonic, [
        DeclareOpInterfaceMethods<TransformOpInterface>,
        Scalpel_RewriteOpInterface]> {
  let arguments = !con((ins TransformHandleTypeInterface:$targets), options,
                       (ins UnitAttr:$best_effort));
  let assemblyFormat =
      "$targets attr-dict `:` functional-type(operands, results)";
  let extraClassDeclaration = "std::unique_ptr<Rewrite> createRewrite();";
  let extraClassDefinition = [{
    ::mlir::DiagnosedSilenceableFailure
    $cppClass::apply(::mlir::transform::TransformRewriter &,
                     ::mlir::transform::TransformResults &results,
                     ::mlir::transform::TransformState &state) {
      return drive(*this, results, state);
    }
    void $cppClass::getEffects(
        ::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      ::mlir::transform::}] # useOfTargets # [{(getTargetsMutable(), effects);
      ::mlir::transform::producesHandle(getOperation()->getOpResults(), effects);
      ::mlir::transform::modifiesPayload(effects);
    }
  }];
}

#endif // SCALPEL_TRANSFORMOPS_SCALPELBASE_TD
