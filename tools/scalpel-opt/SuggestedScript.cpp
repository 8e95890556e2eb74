//===- SuggestedScript.cpp - Writes a script that aims by location --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SuggestedScript.h"

#include "scalpel/Analysis/Locations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace mlir;
using namespace mlir::scalpel;

static std::string quote(StringRef text) {
  std::string quoted;
  llvm::raw_string_ostream os(quoted);
  llvm::printEscapedString(text, os << '"');
  return quoted + '"';
}

static std::string escapeGlob(StringRef name) {
  std::string glob;
  for (char c : name) {
    if (StringRef("*?[]{}\\").contains(c))
      glob += '\\';
    glob += c;
  }
  return glob;
}

/// Leaves the folders out, so that the script works from anywhere.
static std::string formatPlace(FileLineColRange position) {
  StringRef path = position.getFilename();
  StringRef file = path == "<stdin>" ? "" : path.substr(path.rfind('/') + 1);
  return quote(llvm::formatv("{0}:{1}:{2}", file, position.getStartLine(),
                             position.getStartColumn())
                   .str());
}

namespace {
/// How to find the targets of one op name.
struct Aim {
  using Strings = llvm::SetVector<std::string, std::vector<std::string>,
                                  std::set<std::string>>;
  Strings places;
  Strings names;
  bool hasUnlocated = false;
};
} // namespace

/// The attributes of the `find`s that select `targets`. They may select more,
/// since ops can share a location or have none.
static SmallVector<std::string> getQueries(ArrayRef<Operation *> targets) {
  llvm::MapVector<OperationName, Aim> aims;
  for (Operation *target : targets) {
    Aim &aim = aims[target->getName()];
    if (auto positions = getPositions(target->getLoc()); !positions.empty())
      aim.places.insert(formatPlace(positions.front()));
    else if (auto names = getNames(target->getLoc()); !names.empty())
      aim.names.insert(quote(escapeGlob(names.front())));
    else
      aim.hasUnlocated = true;
  }

  SmallVector<std::string> queries;
  for (auto &[name, aim] : aims) {
    std::string op = "op = " + quote(name.getStringRef());
    if (aim.hasUnlocated) {
      queries.push_back(op);
      continue;
    }
    if (aim.places.size() == 1)
      queries.push_back(op + ", at = " + aim.places.front());
    else if (!aim.places.empty())
      queries.push_back(op + ", at = [\n      " +
                        llvm::join(aim.places, ",\n      ") + "]");
    for (const std::string &glob : aim.names)
      queries.push_back(llvm::formatv("{0}, named = {1}", op, glob));
  }
  return queries;
}

void scalpel::printRewriteOp(raw_ostream &os, const SuggestedStep &step,
                             StringRef operand) {
  os << "    transform.scalpel." << step.mnemonic << " %" << operand << " {"
     << step.options << "best_effort} : (!any) -> "
     << (step.numResults == 1 ? "!any" : "(!any, !any)") << "\n";
}

void scalpel::printScript(raw_ostream &os, ArrayRef<SuggestedStep> steps) {
  os << "!any = !transform.any_op\n"
        "module attributes {transform.with_named_sequence} {\n"
        "  transform.named_sequence @__transform_main("
        "%root: !any {transform.readonly}) {\n";
  unsigned count = 0;
  for (const SuggestedStep &step : steps) {
    SmallVector<std::string> handles;
    for (const std::string &query : getQueries(step.targets)) {
      handles.push_back("found" + std::to_string(count++));
      os << "    %" << handles.back() << " = transform.scalpel.find %root {"
         << query << "} : (!any) -> !any\n";
    }
    if (handles.size() > 1) {
      std::string merged = "found" + std::to_string(count++);
      os << "    %" << merged << " = transform.merge_handles deduplicate %"
         << llvm::join(handles, ", %") << " : !any\n";
      handles = {merged};
    }
    if (!handles.empty())
      printRewriteOp(os, step, handles.front());
  }
  os << "    transform.yield\n  }\n}\n";
}
