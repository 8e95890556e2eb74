// RUN: split-file --leading-lines %s %t
// DEFINE: %{run} = scalpel-opt %t/payload.mlir --script=%t/script.mlir

// A decline is one silenceable failure. It explains the first ten targets and counts the rest.
// RUN: not %{run} --entry=many 2>&1 | FileCheck %s --check-prefix=MANY
// MANY: error: cannot generalize 12 of 13 targets
// MANY-COUNT-10: payload.mlir:{{.*}} note: {{.*}}arith.constant
// MANY-NOT: payload.mlir
// MANY: note: and 2 more

// RUN: not %{run} --entry=one 2>&1 | FileCheck %s --check-prefix=ONE
// ONE: error: cannot specialize func.return
// ONE: payload.mlir:{{.*}} note: {{.*}}func.return

// The other targets are rewritten all the same, and are the result.
// RUN: %{run} --entry=suppressed 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=error --implicit-check-not=remark
// RUN: %{run} --entry=best_effort 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=error --implicit-check-not=remark
// QUIET-COUNT-12: arith.constant
// QUIET: linalg.generic {{.*}} {result}

// With best_effort every decline is a remark, for those who ask.
// RUN: %{run} --entry=best_effort --remarks-filter=scalpel 2>&1 | FileCheck %s --check-prefixes=MISSED,PASSED
// RUN: %{run} --entry=best_effort --remarks-filter-missed=scalpel 2>&1 | FileCheck %s --check-prefix=MISSED --implicit-check-not=remark
// RUN: %{run} --entry=best_effort --remarks-filter-passed=scalpel 2>&1 | FileCheck %s --check-prefix=PASSED --implicit-check-not=remark
// RUN: %{run} --entry=best_effort --remarks-filter=other 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=remark
// MISSED-COUNT-12: payload.mlir:{{.*}} remark: [Missed] generalize | Category:scalpel | Reason={{.*}}arith.constant
// PASSED: payload.mlir:{{.*}} remark: [Passed] generalize | Category:scalpel | {{.*}}linalg.generic

// A decline makes `alternatives` start again from the original.
// RUN: %{run} --entry=alternatives | FileCheck %s --check-prefix=ALTERNATIVE --implicit-check-not=linalg.generic
// ALTERNATIVE: linalg.elementwise kind=#linalg.elementwise_kind<add>

// Every op takes an empty handle, and declines a target of the wrong kind without touching it.
// RUN: scalpel-opt %t/payload.mlir -o %t/original.mlir
// RUN: %{run} --entry=empty | diff - %t/original.mlir
// RUN: %{run} --entry=wrong_kind --remarks-filter=scalpel 2> %t/remarks | diff - %t/original.mlir
// RUN: FileCheck %s --check-prefix=KIND < %t/remarks
// KIND: [Missed] generalize
// KIND: [Missed] specialize
// KIND: [Missed] categorize
// KIND: [Missed] bubble_up_extract_slice
// KIND: [Missed] hoist_subsets
// KIND: [Missed] detensorize

// must_apply turns "nothing to do" into a decline.
// RUN: not %{run} --entry=must_apply 2>&1 | FileCheck %s --check-prefix=MUST
// MUST: error: cannot detensorize func.func
// MUST: payload.mlir:{{.*}} note:

//--- payload.mlir
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.constant {target} 0 : i32
  %1 = arith.constant {target} 1 : i32
  %2 = arith.constant {target} 2 : i32
  %3 = arith.constant {target} 3 : i32
  %4 = arith.constant {target} 4 : i32
  %5 = arith.constant {target} 5 : i32
  %6 = arith.constant {target} 6 : i32
  %7 = arith.constant {target} 7 : i32
  %8 = arith.constant {target} 8 : i32
  %9 = arith.constant {target} 9 : i32
  %10 = arith.constant {target} 10 : i32
  %11 = arith.constant {target} 11 : i32
  %r = linalg.add ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

//--- script.mlir
!any = !transform.any_op

transform.named_sequence @mixed(%root: !any {transform.readonly}) -> !any {
  %ops = transform.structured.match ops{["arith.constant", "linalg.add"]} in %root : (!any) -> !any
  transform.yield %ops : !any
}

transform.named_sequence @many(%root: !any {transform.readonly}) {
  %ops = transform.include @mixed failures(propagate) (%root) : (!any) -> !any
  %r = transform.scalpel.generalize %ops : (!any) -> !any
  transform.yield
}

transform.named_sequence @one(%root: !any {transform.readonly}) {
  %op = transform.scalpel.find %root {op = "func.return"} : (!any) -> !any
  %r = transform.scalpel.specialize %op : (!any) -> !any
  transform.yield
}

transform.named_sequence @suppressed(%root: !any {transform.readonly}) {
  transform.sequence %root : !any failures(suppress) {
  ^bb0(%same: !any):
    %ops = transform.include @mixed failures(propagate) (%same) : (!any) -> !any
    %r = transform.scalpel.generalize %ops : (!any) -> !any
    transform.annotate %r "result" : !any
  }
  transform.yield
}

transform.named_sequence @best_effort(%root: !any {transform.readonly}) {
  %ops = transform.include @mixed failures(propagate) (%root) : (!any) -> !any
  %r = transform.scalpel.generalize %ops {best_effort} : (!any) -> !any
  transform.annotate %r "result" : !any
  transform.yield
}

transform.named_sequence @alternatives(%root: !any {transform.readonly}) {
  %f = transform.scalpel.find %root {op = "func.func"} : (!any) -> !any
  transform.alternatives %f : !any {
  ^bb0(%scope: !any):
    %ops = transform.include @mixed failures(propagate) (%scope) : (!any) -> !any
    %r = transform.scalpel.generalize %ops : (!any) -> !any
  }, {
  ^bb0(%scope: !any):
    %add = transform.scalpel.find %scope {op = "linalg.add"} : (!any) -> !any
    %r = transform.scalpel.categorize %add : (!any) -> !any
  }
  transform.yield
}

transform.named_sequence @empty(%root: !any {transform.readonly}) {
  %0 = transform.scalpel.find %root {op = "scf.for", count = 0} : (!any) -> !any
  %1 = transform.scalpel.generalize %0 : (!any) -> !any
  %2 = transform.scalpel.specialize %1 : (!any) -> !any
  %3 = transform.scalpel.categorize %2 : (!any) -> !any
  %4:2 = transform.scalpel.bubble_up_extract_slice %3 : (!any) -> (!any, !any)
  %5 = transform.scalpel.hoist_subsets %4#0 {must_apply} : (!any) -> !any
  %6 = transform.scalpel.detensorize %4#1 {must_apply} : (!any) -> !any
  transform.yield
}

transform.named_sequence @wrong_kind(%root: !any {transform.readonly}) {
  %0 = transform.scalpel.find %root {op = "func.return"} : (!any) -> !any
  transform.scalpel.generalize %0 {best_effort} : (!any) -> !any
  %1 = transform.scalpel.find %root {op = "func.return"} : (!any) -> !any
  transform.scalpel.specialize %1 {best_effort} : (!any) -> !any
  %2 = transform.scalpel.find %root {op = "func.return"} : (!any) -> !any
  transform.scalpel.categorize %2 {best_effort} : (!any) -> !any
  %3 = transform.scalpel.find %root {op = "func.return"} : (!any) -> !any
  transform.scalpel.bubble_up_extract_slice %3 {best_effort} : (!any) -> (!any, !any)
  %4 = transform.scalpel.find %root {op = "func.return"} : (!any) -> !any
  transform.scalpel.hoist_subsets %4 {best_effort} : (!any) -> !any
  transform.scalpel.detensorize %4 {best_effort} : (!any) -> !any
  transform.yield
}

transform.named_sequence @must_apply(%root: !any {transform.readonly}) {
  %f = transform.scalpel.find %root {op = "func.func"} : (!any) -> !any
  transform.scalpel.detensorize %f : (!any) -> !any
  transform.scalpel.detensorize %f {must_apply} : (!any) -> !any
  transform.yield
}
