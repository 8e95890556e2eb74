//===- EquivalenceCheck.cpp - Finds the guilty step -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/TransformOps/EquivalenceCheck.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;
using namespace mlir::scalpel;

/// Calls `visit` for each function under `op`, with a path that the function
/// keeps when a step replaces it. It recurses through modules only.
static void
forEachFunction(Operation *op, const std::string &path,
                function_ref<void(func::FuncOp, const std::string &)> visit) {
  if (auto function = dyn_cast<func::FuncOp>(op))
    return visit(function, path);
  if (!op->hasTrait<OpTrait::SymbolTable>())
    return;
  unsigned numUnnamed = 0;
  for (Operation &inner : op->getRegion(0).getOps()) {
    if (!isa<func::FuncOp>(inner) && !inner.hasTrait<OpTrait::SymbolTable>())
      continue;
    auto name =
        inner.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    forEachFunction(
        &inner,
        path + (name ? "@" + name.str() : "#" + std::to_string(numUnnamed++)),
        visit);
  }
}

EquivalenceCheck::EquivalenceCheck(Operation *root,
                                   ArrayRef<Operation *> targets,
                                   CheckOptions options)
    : root(root), options(std::move(options)), rootFingerprint(root) {
  SetVector<Operation *> wanted;
  for (Operation *target : targets) {
    if (!target->hasTrait<OpTrait::SymbolTable>())
      wanted.insert(target);
    forEachFunction(target, "", [&](func::FuncOp function, const auto &) {
      if (function.isPublic() && !function.isExternal())
        wanted.insert(function);
    });
  }
  SymbolTableCollection symbols;
  DenseSet<Operation *> found;
  forEachFunction(root, "", [&](func::FuncOp function, const auto &path) {
    if (!wanted.contains(function))
      return;
    found.insert(function);
    record(subjects.emplace_back(Subject{path, {}, {}}), function, symbols);
  });
  for (Operation *target : wanted)
    if (!found.contains(target))
      strays.emplace_back(target->getLoc(), target->getName());
}

/// Adds a version, unless the function is as it was. `function` may be null.
void EquivalenceCheck::record(Subject &subject, func::FuncOp function,
                              SymbolTableCollection &symbols) {
  SmallVector<OperationFingerPrint, 1> fingerprints;
  if (function)
    for (Operation *op : Snapshot::collect(function, root, symbols))
      fingerprints.emplace_back(op);
  if (fingerprints == subject.fingerprints)
    return;
  subject.fingerprints = std::move(fingerprints);
  subject.versions.push_back(
      {function ? Snapshot::take(function, root, symbols) : Snapshot(),
       activeSteps});
}

void EquivalenceCheck::beforeStep(Operation *step,
                                  transform::TransformState &) {
  activeSteps.push_back(step);
}

/// An error at the last of `steps`, which are inside one another.
static InFlightDiagnostic blame(ArrayRef<Operation *> steps) {
  InFlightDiagnostic error = emitError(steps.back()->getLoc());
  for (Operation *outer : llvm::reverse(steps.drop_back()))
    if (isa<transform::IncludeOp>(outer))
      error.attachNote(outer->getLoc()) << "included from here";
  return error;
}

LogicalResult
EquivalenceCheck::afterStep(Operation *step,
                            const DiagnosedSilenceableFailure &outcome,
                            transform::TransformState &) {
  llvm::scope_exit leave([&] { activeSteps.pop_back(); });
  if (outcome.isDefiniteFailure() || isCompoundStep(step))
    return success();
  OperationFingerPrint fingerprint(root);
  if (std::exchange(rootFingerprint, fingerprint) == fingerprint)
    return success();
  if (failed(verify(root)))
    return blame(activeSteps) << step->getName() << " leaves invalid IR";

  llvm::StringMap<func::FuncOp> functions;
  forEachFunction(root, "", [&](func::FuncOp function, const auto &path) {
    functions[path] = function;
  });
  SymbolTableCollection symbols;
  for (Subject &subject : subjects)
    record(subject, functions.lookup(subject.path), symbols);
  return success();
}

static void attach(Diagnostic &diagnostic, const Notes &notes) {
  for (const Note &note : notes)
    diagnostic.attachNote(note.loc) << note.text;
}

void EquivalenceCheck::reportDifference(const Subject &subject,
                                        Verdict verdict) {
  ArrayRef<Version> versions = subject.versions;
  // The earliest version since the last one that is known to be right.
  const Version *suspect = &versions[1];
  const Version *guilty = suspect;
  for (; guilty != &versions.back(); ++guilty) {
    if (!guilty->snapshot.module)
      continue;
    Verdict earlier = compare(versions.front().snapshot, guilty->snapshot,
                              options, &verdict.witness);
    if (earlier.kind == Verdict::Same)
      suspect = guilty + 1;
    if (earlier.kind == Verdict::Differs) {
      verdict = std::move(earlier);
      break;
    }
  }

  func::FuncOp original = versions.front().snapshot.function;
  InFlightDiagnostic error = blame(guilty->steps);
  error << "the results of @" << original.getName() << " differ after "
        << guilty->steps.back()->getName().getStringRef() << ": "
        << verdict.summary;
  if (suspect != guilty)
    error.attachNote(suspect->steps.back()->getLoc())
        << "the fault may be in any step from this one on, since the versions "
           "in between could not be run";
  attach(*error.getUnderlyingDiagnostic(), verdict.notes);
  // No second difference overwrites the reproducer of the first.
  options.reproducerPath.clear();
}

EquivalenceCheck::Summary EquivalenceCheck::finish(Location loc) {
  Summary summary;
  auto notRun = [&]() -> Diagnostic & {
    return summary.notRun.emplace_back(loc, DiagnosticSeverity::Error)
           << "could not run ";
  };
  for (auto [strayLoc, name] : strays)
    (notRun() << name << ": it is not a func.func or a module")
            .attachNote(strayLoc)
        << "here";
  if (subjects.empty() && strays.empty())
    notRun() << "anything: there is no function to check";

  for (const Subject &subject : subjects) {
    func::FuncOp original = subject.versions.front().snapshot.function;
    const Version &last = subject.versions.back();
    Verdict verdict;
    if (last.snapshot.module)
      verdict =
          compare(subject.versions.front().snapshot, last.snapshot, options);
    else
      verdict = {Verdict::CouldNotRun,
                 "no func.func has that name any more",
                 {{last.steps.back()->getLoc(), "after this step"}},
                 {}};

    if (verdict.kind == Verdict::CouldNotRun) {
      attach(notRun() << "@" << original.getName().str() << ": "
                      << Twine(verdict.summary),
             verdict.notes);
    } else if (verdict.kind == Verdict::Same) {
      ++summary.numSame;
      emitRemark(original.getLoc())
          << "@" << original.getName()
          << (subject.versions.size() == 1 ? ", which no step changed," : "")
          << " gives the same results on " << verdict.summary;
    } else {
      ++summary.numDifferent;
      reportDifference(subject, std::move(verdict));
    }
  }
  return summary;
}
