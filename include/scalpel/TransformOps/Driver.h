//===- Driver.h - Runs a rewrite on every target of a handle --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_DRIVER_H
#define SCALPEL_TRANSFORMOPS_DRIVER_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "scalpel/Rewrites/Refusal.h"

#include <memory>

namespace mlir::scalpel {

class RewriteOpInterface;

/// What a rewrite has decided to do with one target.
class Plan {
public:
  virtual ~Plan() = default;

  /// Whether there is nothing to do. `apply` then changes nothing.
  virtual bool isEmpty() const = 0;

  /// Says what `apply` does, as in "becomes linalg.matmul".
  virtual void describe(raw_ostream &os) const = 0;

  /// Why parts of the target stay as they are.
  virtual ArrayRef<Refusal> getStayed() const { return {}; }

  /// Carries the plan out, and cannot fail. Returns an op for each result of
  /// the transform op, or null where the target adds nothing to that result.
  ///
  /// Handles follow the calls to `rewriter`; see `TrackingRewriter`.
  virtual SmallVector<Operation *, 2> apply(RewriterBase &rewriter) = 0;
};

/// One of the rewrites, with its options. A transform op makes it once for each
/// run of the interpreter, so what it caches serves a whole
/// `transform.foreach`.
class Rewrite {
public:
  virtual ~Rewrite() = default;

  /// Completes "cannot ...", as in "specialize".
  virtual StringRef getAction() const = 0;

  /// Called before the first target of a handle. Other transform ops may have
  /// run, so whatever is cached about the payload is out of date.
  virtual void forgetPayload() {}

  /// Leaves the IR as it is. `target` may be an op of any kind.
  virtual OrRefusal<std::unique_ptr<Plan>> plan(Operation *target) = 0;
};

/// Plans and applies the rewrite of `op` on each of its targets, sets its
/// results, and reports the targets that decline.
DiagnosedSilenceableFailure drive(RewriteOpInterface op,
                                  transform::TransformResults &results,
                                  transform::TransformState &state);

/// Emits `refusal` as a missed-optimization remark of the transform op `op`, if
/// such remarks are enabled.
void remarkMissed(Operation *op, const Refusal &refusal);

} // namespace mlir::scalpel

#endif // SCALPEL_TRANSFORMOPS_DRIVER_H
