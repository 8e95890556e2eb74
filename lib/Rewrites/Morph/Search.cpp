//===- Search.cpp - Walks the catalog for a target ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Search.h"

#include "Reduce.h"
#include "Silencer.h"
#include "llvm/ADT/SetVector.h"

#include <map>

using namespace mlir;
using namespace mlir::scalpel;

/// The casts in a body depend on the types of its arguments, and which value
/// becomes which input is not known yet. So this lists every choice of types
/// for `numInputs` inputs, each followed by that of the result.
static SmallVector<TupleType> chooseTypes(const Body &body, unsigned numInputs,
                                          bool isExact) {
  Type result = body.nodes[body.yields.front()].type;
  if (!result)
    return {};
  llvm::SmallSetVector<Type, 4> available;
  SmallVector<Type> required;
  for (const Node &node : body.nodes) {
    if (!node.used || !(node.canBeInput() || node.kind == Node::Init))
      continue;
    if (node.kind != Node::Init || !isExact)
      available.insert(node.type);
    if (isExact && (node.kind == Node::Input || node.kind == Node::Captured))
      required.push_back(node.type);
  }
  // No body has leaves of more types than this.
  constexpr size_t maxTypes = 5;
  if (required.size() > numInputs || available.size() > maxTypes)
    return {};

  size_t count = 1;
  for (unsigned input = 0; input < numInputs; ++input)
    count *= available.size();
  SmallVector<TupleType> choices;
  for (size_t choice : llvm::seq(count)) {
    SmallVector<Type> types;
    for (; types.size() < numInputs; choice /= available.size())
      types.push_back(available[choice % available.size()]);
    if (!llvm::all_of(required,
                      [&](Type t) { return llvm::is_contained(types, t); }))
      continue;
    types.push_back(result);
    choices.push_back(TupleType::get(result.getContext(), types));
  }
  return choices;
}

static bool attemptReduce(Catalog &catalog, const Entry &entry,
                          const GenericForm &form,
                          function_ref<bool(Search::Attempt &)> accept) {
  // Without a reduction it would be a linalg.map by another name.
  if (!entry.mayHaveLoops(form.iterators))
    return false;
  OrDifference<BodyMatch> match = matchReduce(form);
  auto *difference = std::get_if<Difference>(&match);
  Search::Attempt attempt{entry,
                          nullptr,
                          {},
                          difference ? std::move(*difference)
                                     : tryCandidate(catalog, entry, form,
                                                    std::get<BodyMatch>(match),
                                                    /*dropFlags=*/false)};
  return accept(attempt);
}

void Search::run(const GenericForm &form, unsigned numEdits, bool anyLoops,
                 function_ref<bool(Attempt &)> accept) const {
  if (form.getNumInits() == 0)
    return;
  Silencer silencer(form.userAttributes.getContext());
  std::map<unsigned, SmallVector<TupleType>> typesByArity;
  auto attemptEntry = [&](const Entry &entry) {
    if (entry.mapSource == MapSource::Reduce)
      return numEdits == 0 && attemptReduce(catalog, entry, form, accept);
    if (form.getNumInits() != 1)
      return false;
    auto [choices, isNew] = typesByArity.try_emplace(entry.numInputs);
    if (isNew)
      choices->second = chooseTypes(form.body, entry.numInputs,
                                    numEdits == 0 && !form.body.effect);
    return llvm::any_of(choices->second, [&](TupleType types) {
      const Body *pattern = catalog.getPattern(entry, types);
      return pattern &&
             matchBody(*pattern, form.body, numEdits, [&](const BodyMatch &m) {
               Attempt attempt{
                   entry, pattern, m.edits,
                   tryCandidate(catalog, entry, form, m, dropFlags)};
               return accept(attempt);
             });
    });
  };
  for (const Entry &entry : catalog.getEntries())
    if ((entry.isCategory() ? categories : named) &&
        (anyLoops || entry.mayHaveLoops(form.iterators)) && attemptEntry(entry))
      return;
}

std::unique_ptr<Candidate> Search::recognize(const GenericForm &form) const {
  std::unique_ptr<Candidate> found;
  run(form, /*numEdits=*/0, /*anyLoops=*/false, [&](Attempt &attempt) {
    if (auto *candidate = std::get_if<Candidate>(&attempt.outcome))
      found = std::make_unique<Candidate>(std::move(*candidate));
    return found != nullptr;
  });
  return found;
}
