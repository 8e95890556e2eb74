//===- scalpel-opt.cpp - mlir-opt with Scalpel's ops and flags ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PrependPass.h"
#include "ScriptPass.h"
#include "SourceFile.h"
#include "Suggest.h"
#include "VerifyOnce.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "scalpel/TransformOps/Extension.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::scalpel;
namespace cl = llvm::cl;

static cl::OptionCategory category("Scalpel options");
static cl::opt<std::string>
    scriptPath("script", cl::cat(category), cl::value_desc("file"),
               cl::desc("Run this transform script, before any pass"));
static cl::opt<std::string>
    entryName("entry", cl::cat(category), cl::value_desc("name"),
              cl::init("__transform_main"),
              cl::desc("The named sequence to run, of the script or of the "
                       "bundled library"));
static cl::opt<bool> check(
    "check", cl::cat(category),
    cl::desc("Test that the script keeps the results of each public function"));
static cl::opt<uint64_t> checkSeed("check-seed", cl::cat(category),
                                   cl::desc("Selects the inputs of --check"));
static cl::opt<unsigned> checkRuns("check-runs", cl::cat(category),
                                   cl::desc("How many runs --check compares"));
static cl::opt<unsigned>
    checkTimeout("check-timeout", cl::cat(category), cl::value_desc("seconds"),
                 cl::desc("The time limit of --check for each function"));
static cl::opt<std::string> checkReproducer(
    "check-reproducer", cl::cat(category), cl::value_desc("file"),
    cl::desc("Save the first difference that --check finds, as a program"));
static cl::opt<bool>
    trace("trace", cl::cat(category),
          cl::desc("Print each step of the script, its handle sizes and time, "
                   "and a diff of the payload"));
static cl::opt<bool>
    suggest("suggest", cl::cat(category),
            cl::desc("Report where each rewrite would apply, and print a "
                     "script that applies them instead of the payload"));

static bool hasScript() {
  return scriptPath.getNumOccurrences() || entryName.getNumOccurrences();
}

static std::optional<CheckOptions> getCheckOptions() {
  if (!check)
    return std::nullopt;
  CheckOptions options;
  options.seed = checkSeed;
  if (checkRuns)
    options.runs = checkRuns;
  if (checkTimeout)
    options.timeoutSeconds = checkTimeout;
  options.reproducerPath = checkReproducer;
  return options;
}

static LogicalResult reportError(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "scalpel-opt") << message << "\n";
  return failure();
}

/// A plugin brings its own libMLIR.so, and loading that aborts a static tool.
static void refusePlugins() {
  for (StringRef flag : {"load-dialect-plugin", "load-pass-plugin"}) {
    cl::Option *option = cl::getRegisteredOptions().lookup(flag);
    option->setHiddenFlag(cl::Hidden);
    static_cast<cl::list<std::string> *>(option)->setCallback(
        [](const std::string &path) {
          (void)reportError(
              "cannot load the plugin '" + path +
              "': this tool is linked statically. Load it beside "
              "ScalpelPlugin.so in mlir-opt, or build a tool of your own with "
              "find_package(Scalpel)");
          llvm::sys::Process::Exit(EXIT_FAILURE);
        });
  }
}

/// A context that starts without threads, as under --mlir-disable-threading,
/// still takes a lock and searches two tables for each type and attribute.
/// Enabling threads later puts the locks back.
static void unlockUniquers(MLIRContext *context, BuiltinDialect *) {
  if (context->isMultithreadingEnabled())
    return;
  context->getAffineUniquer().disableMultithreading();
  context->getAttributeUniquer().disableMultithreading();
  context->getTypeUniquer().disableMultithreading();
}

static MlirOptMainConfig createConfig(raw_ostream &output) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  config.setPassPipelineSetupFn(
      [stock = config, &output](PassManager &manager) {
        if (failed(stock.setupPassPipeline(manager)))
          return failure();
        if (hasScript())
          prependPass(manager, createScriptPass({scriptPath, entryName, trace,
                                                 getCheckOptions()}));
        if (suggest)
          manager.addPass(createSuggestPass(output));
        // The next part of a split file would be parsed with the printer's
        // checks off.
        if (stock.shouldVerifyOnParsing() && stock.shouldVerifyPasses() &&
            stock.inputSplitMarker().empty())
          skipRepeatedVerification(manager);
        return success();
      });
  return config;
}

static LogicalResult process(StringRef inputPath, raw_ostream &output,
                             DialectRegistry &registry) {
  MlirOptMainConfig config = createConfig(output);
  if (config.shouldShowDialects() || config.shouldListPasses())
    return MlirOptMain(output, nullptr, registry, config);
  if (inputPath == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading the payload from standard input)\n";
  auto input = readSourceFile(inputPath);
  if (!input)
    return reportError(llvm::toString(input.takeError()));
  // A string that grows would leave its earlier copies on the heap.
  output.reserveExtraSpace(2 * (*input)->getBufferSize());
  return MlirOptMain(suggest ? llvm::nulls() : output, std::move(*input),
                     registry, config);
}

static LogicalResult writeFile(StringRef path, StringRef text) {
  std::error_code error;
  llvm::raw_fd_ostream file(path, error);
  if (!error) {
    file << text;
    file.close();
    error = file.error();
    file.clear_error();
  }
  if (error)
    return reportError("cannot write '" + path + "': " + error.message());
  return success();
}

static LogicalResult run(StringRef inputPath, StringRef outputPath,
                         DialectRegistry &registry) {
  for (cl::opt<bool> *flag : {&check, &trace})
    if (*flag && !hasScript())
      return reportError("--" + flag->ArgStr + " needs --script or --entry");
  if (outputPath == "-")
    return process(inputPath, llvm::outs(), registry);
  // The file is opened last, so that a failure leaves it as it was.
  std::string text;
  llvm::raw_string_ostream buffer(text);
  buffer.SetBuffered();
  if (failed(process(inputPath, buffer, registry)))
    return failure();
  buffer.flush();
  return writeFile(outputPath, text);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  registerTransformExtension(registry);
  registry.addExtension(unlockUniquers);

  std::string help = registerCLIOptions(
      "Applies transform scripts and passes to MLIR", registry);
  refusePlugins();
  auto [inputPath, outputPath] = parseCLIOptions(argc, argv, help);
  return asMainReturnCode(run(inputPath, outputPath, registry));
}

#if LLVM_ADDRESS_SANITIZER_BUILD
// MLIR's own code is not instrumented, so it never unpoisons what the
// allocators in its headers poison.
extern "C" const char *__asan_default_options() { // NOLINT
  return "allow_user_poisoning=0";
}
#endif
