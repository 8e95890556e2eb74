//===- Reproducer.cpp - Shows a difference without Scalpel ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reproducer.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;
using llvm::formatv;

static constexpr size_t kMaxShownElements = 24;
static constexpr std::array<StringLiteral, 2> kVersionNames = {"before",
                                                               "after"};

static std::optional<int64_t> getAliased(const Trial &trial, unsigned number) {
  if (!trial.aliases.empty() && trial.aliases[1] == number)
    return trial.aliases[0];
  return std::nullopt;
}

void equivalence::describeInputs(const Experiment &experiment,
                                 const Trial &trial, Notes &notes) {
  func::FuncOp function = experiment.versions[0]->getEntry();
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes())) {
    stream << "\n  argument " << number << ": ";
    if (std::optional<int64_t> first = getAliased(trial, number)) {
      stream << "the same buffer as argument " << *first
             << " (neither is llvm.noalias)";
      continue;
    }
    Dims sizes = experiment.inputs.getSizes(trial, number);
    std::vector<Scalar> cells = experiment.inputs.getCells(trial, number);
    if (!sizes.empty())
      stream << formatShape(sizes) << " ";
    if (cells.size() <= kMaxShownElements) {
      stream << format(cells, sizes, Element::of(type));
      continue;
    }
    cells.resize(kMaxShownElements / 3);
    stream << "starting with "
           << format(cells, static_cast<int64_t>(cells.size()),
                     Element::of(type));
  }
  if (!text.empty())
    notes.push_back({function.getLoc(), "with the inputs" + text});
}

/// Defines `%arg{number}`.
static void printArgument(raw_ostream &os, const Inputs &inputs,
                          const Trial &trial, unsigned number, Type type) {
  Dims sizes = inputs.getSizes(trial, number);
  Element element = Element::of(type);
  std::string literal = format(inputs.getCells(trial, number), sizes, element,
                               /*isLiteral=*/true);
  if (isa<VectorType>(type)) {
    os << formatv("  %arg{0} = arith.constant dense<{1}> : {2}\n", number,
                  literal, type);
    return;
  }
  auto tensor = RankedTensorType::get(sizes, getElementTypeOrSelf(type));
  os << formatv("  %data{0} = arith.constant dense<{1}> : {2}\n", number,
                literal, tensor);
  if (!isa<ShapedType>(type)) {
    os << formatv("  %arg{0} = tensor.extract %data{0}[] : {1}\n", number,
                  tensor);
  } else if (isa<TensorType>(type)) {
    os << formatv("  %arg{0} = tensor.cast %data{0} : {1} to {2}\n", number,
                  tensor, type);
  } else {
    auto buffer = MemRefType::get(sizes, tensor.getElementType(), AffineMap(),
                                  cast<BaseMemRefType>(type).getMemorySpace());
    os << formatv("  %buffer{0} = memref.alloc() : {1}\n"
                  "  bufferization.materialize_in_destination %data{0} in "
                  "writable %buffer{0} : ({2}, {1}) -> ()\n"
                  "  %arg{0} = memref.cast %buffer{0} : {1} to {3}\n",
                  number, buffer, tensor, type);
  }
}

static void printScalar(raw_ostream &os, StringRef name, Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    for (StringRef part : {"re", "im"})
      os << formatv(
          "  %{0} = complex.{0} {1} : {2}\n  vector.print %{0} : {3}\n", part,
          name, type, complex.getElementType());
  else
    os << formatv("  vector.print {0} : {1}\n", name, type);
}

/// Prints the element of `name` at `index`, or its shape if there is no index.
static void printOutput(raw_ostream &os, StringRef name, Type type,
                        const std::optional<std::vector<int64_t>> &index) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || isa<VectorType>(type))
    return printScalar(os, name, type);
  if (!shaped.hasRank())
    return;
  StringRef dialect = isa<TensorType>(type) ? "tensor" : "memref";
  SmallVector<std::string> indices;
  for (int64_t dim = 0; dim < shaped.getRank(); ++dim) {
    indices.push_back(formatv("%i{0}", dim));
    os << formatv("  %i{0} = arith.constant {1} : index\n", dim,
                  index ? (*index)[dim] : dim);
    if (!index)
      os << formatv("  %size{0} = {1}.dim {2}, %i{0} : {3}\n"
                    "  vector.print %size{0} : index\n",
                    dim, dialect, name, type);
  }
  if (!index)
    return;
  os << formatv("  %element = {0}.{1} {2}{3} : {4}\n", dialect,
                isa<TensorType>(type) ? "extract" : "load", name,
                llvm::interleaved_array(indices).str(), type);
  printScalar(os, "%element", shaped.getElementType());
}

/// A function `@{version}` that makes the inputs and calls that version.
static void printDriver(raw_ostream &os, const Experiment &experiment,
                        const Report &report, unsigned version) {
  func::FuncOp function = experiment.versions[0]->getEntry();
  FunctionType type = function.getFunctionType();
  auto getSymbol = [&](unsigned owner, Operation *symbol) {
    return FlatSymbolRefAttr::get(StringAttr::get(
        type.getContext(), kVersionNames[owner] + "." +
                               SymbolTable::getSymbolName(symbol).getValue()));
  };
  os << "func.func @" << kVersionNames[version] << "() {\n";
  SmallVector<std::string> names;
  for (auto [number, input] : llvm::enumerate(type.getInputs())) {
    std::optional<int64_t> first = getAliased(report.witness, number);
    if (!first)
      printArgument(os, experiment.inputs, report.witness, number, input);
    names.push_back(formatv("%arg{0}", first.value_or(number)));
  }
  os << "  ";
  if (type.getNumResults())
    os << "%result:" << type.getNumResults() << " = ";
  os << "call " << getSymbol(version, function) << "("
     << llvm::interleaved(names) << ") : " << type << "\n";

  if (report.output) {
    const OutputInfo &info = experiment.outputs[*report.output];
    if (info.kind == OutputInfo::Result) {
      printOutput(os, formatv("%result#{0}", info.number).str(),
                  type.getResult(info.number), report.index);
    } else if (info.kind == OutputInfo::Argument) {
      printOutput(os, names[info.number], type.getInput(info.number),
                  report.index);
    } else if (Operation *global = info.globals[version]) {
      Type memref = cast<memref::GlobalOp>(global).getType();
      os << formatv("  %global = memref.get_global {0} : {1}\n",
                    getSymbol(version, global), memref);
      printOutput(os, "%global", memref, report.index);
    }
  }
  os << "  return\n}\n\n";
}

static OwningOpRef<ModuleOp> merge(std::array<const Snapshot *, 2> versions) {
  OwningOpRef<ModuleOp> merged =
      ModuleOp::create(versions[0]->module.get().getLoc());
  for (auto [snapshot, prefix] : llvm::zip_equal(versions, kVersionNames)) {
    OwningOpRef<ModuleOp> copy = snapshot->module.get().clone();
    SymbolTable symbols(*copy);
    for (Operation &op : *copy->getBody())
      (void)symbols.rename(
          &op,
          (prefix + "." + SymbolTable::getSymbolName(&op).getValue()).str());
    merged->getBody()->getOperations().splice(merged->end(),
                                              copy->getBody()->getOperations());
  }
  return merged;
}

llvm::Error
equivalence::saveReproducer(const Experiment &experiment, const Report &report,
                            std::array<const Snapshot *, 2> versions) {
  StringRef path = experiment.options.reproducerPath;
  return llvm::writeToOutput(path, [&](raw_ostream &os) {
    os << "// Found by check_equivalence: "
       << StringRef(report.summary).split('\n').first
       << "\n// @main prints that for the original, and then for the new "
          "version. To run it:\n//   scalpel-opt FILE --entry=lower_to_llvm | "
          "mlir-runner --entry-point-result=void \\\n//     --shared-libs=LLVM/"
          "lib/libmlir_c_runner_utils.so\n\n";
    OwningOpRef<ModuleOp> merged = merge(versions);
    for (Operation &op : *merged->getBody()) {
      op.print(os, OpPrintingFlags().useLocalScope());
      os << "\n\n";
    }
    for (unsigned version : {0, 1})
      printDriver(os, experiment, report, version);
    os << "func.func @main() {\n  call @before() : () -> ()\n"
          "  call @after() : () -> ()\n  return\n}\n";
    return llvm::Error::success();
  });
}
