//===- Report.cpp - What the child process answers ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"

using namespace mlir;
using namespace mlir::scalpel;
namespace json = llvm::json;

json::Value equivalence::toJSON(const Report &report) {
  return json::Object{{"kind", static_cast<int>(report.kind)},
                      {"summary", json::fixUTF8(report.summary)},
                      {"op", reinterpret_cast<intptr_t>(report.op)},
                      {"seed", report.witness.seed},
                      {"flavor", report.witness.flavor},
                      {"knobs", report.witness.knobs},
                      {"aliases", report.witness.aliases},
                      {"output", report.output},
                      {"index", report.index}};
}

bool equivalence::fromJSON(const json::Value &value, Report &report,
                           json::Path path) {
  json::ObjectMapper fields(value, path);
  int kind = 0;
  int64_t op = 0;
  Trial &witness = report.witness;
  if (!fields || !fields.map("kind", kind) || !fields.map("op", op))
    return false;
  report.kind = static_cast<Verdict::Kind>(kind);
  report.op = llvm::bit_cast<Operation *>(op);
  return fields.map("summary", report.summary) &&
         fields.map("seed", witness.seed) &&
         fields.map("flavor", witness.flavor) &&
         fields.map("knobs", witness.knobs) &&
         fields.map("aliases", witness.aliases) &&
         fields.map("output", report.output) &&
         fields.map("index", report.index);
}
