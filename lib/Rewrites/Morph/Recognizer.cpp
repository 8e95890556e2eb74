//===- Recognizer.cpp - Recognizes each distinct generic form once --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "scalpel/Rewrites/Morph/Recognizer.h"

#include "Nearest.h"
#include "Search.h"
#include "Target.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::scalpel;

namespace {
/// The signature of a generic form, as a key.
class Signature {
public:
  Signature(const GenericForm &form, const Search &search,
            function_ref<bool(Attribute)> matters)
      : words{search.categories} {
    form.appendSignature(words, matters);
  }

  StringRef getBytes() const {
    return {reinterpret_cast<const char *>(words.data()),
            words.size_in_bytes()};
  }

private:
  SmallVector<uintptr_t, 96> words;
};
} // namespace

class Recognizer::Impl {
public:
  Impl(LinalgForm wanted, bool dropFlags)
      : wanted(wanted), dropFlags(dropFlags) {}

  OrRefusal<MorphPlan> plan(linalg::LinalgOp op);

private:
  const Candidate *recognize(const Search &search, const GenericForm &form);
  void explain(const Search &search, linalg::LinalgOp op, Notes &notes);

  LinalgForm wanted;
  bool dropFlags;
  std::optional<Catalog> catalog;
  llvm::StringMap<std::unique_ptr<Candidate>> candidates;
  llvm::StringMap<Explanation> explanations;
};

const Candidate *Recognizer::Impl::recognize(const Search &search,
                                             const GenericForm &form) {
  // Targets that differ in a constant which no pattern holds share a result.
  auto matters = [&](Attribute attr) { return catalog->mentions(attr); };
  auto known = candidates.find(Signature(form, search, matters).getBytes());
  if (known != candidates.end())
    return known->second.get();

  // The search derives patterns, so the signature is taken again after it.
  std::unique_ptr<Candidate> candidate = search.recognize(form);
  return candidates
      .try_emplace(Signature(form, search, matters).getBytes(),
                   std::move(candidate))
      .first->second.get();
}

void Recognizer::Impl::explain(const Search &search, linalg::LinalgOp op,
                               Notes &notes) {
  GenericForm form(op);
  Signature signature(form, search, [&](Attribute attr) {
    return !isa<StringAttr>(attr) || catalog->mentions(attr);
  });
  auto [it, isNew] = explanations.try_emplace(signature.getBytes());
  if (isNew)
    it->second = explainNearest(search, form);
  notes.push_back({op.getLoc(), it->second.text});
  for (NodeId id : it->second.culprits) {
    Operation *culprit = form.body.nodes[id].op;
    // The body of a named op is not printed, and has no locations.
    if (isa<UnknownLoc>(culprit->getLoc()))
      continue;
    notes.push_back({culprit->getLoc(), llvm::formatv("this {0} is in the way",
                                                      culprit->getName())});
  }
}

OrRefusal<MorphPlan> Recognizer::Impl::plan(linalg::LinalgOp op) {
  bool isCategory = isa<linalg::ElementwiseOp, linalg::ContractOp>(op);
  bool isNamed = !isCategory && !isa<linalg::GenericOp, linalg::MapOp>(op);
  if (wanted == LinalgForm::Named ? isNamed : isCategory)
    return MorphPlan{op};

  if (!catalog)
    catalog.emplace(op.getContext());
  Search search{*catalog, /*named=*/wanted == LinalgForm::Named,
                /*categories=*/!isCategory, dropFlags};
  GenericForm form(op);
  const Candidate *candidate = recognize(search, form);
  if (!candidate && isCategory)
    return MorphPlan{op};
  if (!candidate)
    return Refusal(
        [this, search, op](Notes &notes) { explain(search, op, notes); });

  MorphPlan plan{op, candidate, {}, form.userAttributes};
  for (NodeId id : candidate->inputs)
    plan.inputs.push_back(form.body.nodes[id].value);
  return plan;
}

Recognizer::Recognizer(LinalgForm form, bool dropFlags)
    : impl(std::make_unique<Impl>(form, dropFlags)) {}

Recognizer::~Recognizer() = default;

OrRefusal<MorphPlan> Recognizer::plan(Operation *target) {
  OrRefusal<linalg::LinalgOp> op = getStructuredOp(target);
  if (!op)
    return op.takeRefusal();
  return impl->plan(*op);
}

OperationName MorphPlan::getResultName() const {
  return (candidate ? candidate->prototype : target)->getName();
}
