//===- VerifyOnce.cpp - Skips verifier runs on unchanged IR ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VerifyOnce.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

/// The printer takes this setting from its flag alone.
static void setAssumeVerified(bool value) {
  auto *flag = static_cast<llvm::cl::opt<bool> *>(
      llvm::cl::getRegisteredOptions().lookup("mlir-print-assume-verified"));
  if (!flag->getNumOccurrences())
    flag->setValue(value);
}

namespace {
struct PassAccess : Pass {
  using Pass::markAllAnalysesPreserved;
};

class VerifyOnce : public PassInstrumentation {
public:
  explicit VerifyOnce(PassManager &manager) : manager(manager) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    // This pass leaves the payload alone, but does not tell the manager.
    if (pass->getArgument() == "transform-preload-library")
      (pass->*&PassAccess::markAllAnalysesPreserved)();
  }

  // Not before the last pass has succeeded: a dump may print invalid IR.
  void runAfterPass(Pass *pass, Operation *op) override {
    if (pass == &*std::prev(manager.end()))
      setAssumeVerified(true);
  }

private:
  PassManager &manager;
};
} // namespace

void scalpel::skipRepeatedVerification(PassManager &manager) {
  setAssumeVerified(manager.empty());
  manager.addInstrumentation(std::make_unique<VerifyOnce>(manager));
}
