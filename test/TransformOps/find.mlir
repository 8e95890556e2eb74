// RUN: split-file --leading-lines %s %t
// RUN: scalpel-opt %t/payload.mlir --script=%t/script.mlir -o /dev/null | FileCheck %s
// RUN: not scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=typo 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: not scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=partial 2>&1 | FileCheck %s --check-prefix=PARTIAL
// RUN: not scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=list 2>&1 | FileCheck %s --check-prefix=LIST
// RUN: not scalpel-opt %t/payload.mlir --script=%t/script.mlir --entry=count 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: scalpel-opt %t/invalid.mlir --split-input-file --verify-diagnostics

//--- payload.mlir
func.func @f(%a: f32, %c: i1) -> f32 {
  %0 = arith.addf %a, %a : f32 loc("net/model.py":10:3)
  %1 = arith.mulf %0, %a : f32 loc(fused["layer3/scale"("net/model.py":11:3), "util.py":7:1])
  %2 = arith.subf %1, %a : f32 loc(callsite("layer3/shift"("util.py":7:9) at "net/model.py":12:3))
  %3 = scf.if %c -> f32 {
    %4 = arith.negf %2 : f32 loc("layer4"("net/model.py":20:1))
    scf.yield %4 : f32 loc(unknown)
  } else {
    %5 = arith.negf %1 : f32 loc("net/model.py":21:1)
    scf.yield %5 : f32 loc(unknown)
  } loc("layer4"("net/model.py":20:1))
  return %3 : f32 loc(unknown)
} loc(unknown)

//--- script.mlir
!any = !transform.any_op
transform.named_sequence @show(%ops: !any {transform.readonly}) {
  transform.print %ops {name = "found", skip_regions} : !any
  transform.yield
}

transform.named_sequence @__transform_main(%root: !any {transform.readonly}) {
  // CHECK: found
  // CHECK-NEXT: arith.addf
  %0 = transform.scalpel.find %root {at = "model.py:10", count = 1} : (!any) -> !any
  transform.include @show failures(propagate) (%0) : (!any) -> ()

  // Fused and call-site locations are looked through, and a column narrows a line.
  // CHECK-NEXT: found
  // CHECK-NEXT: arith.mulf
  // CHECK-NEXT: arith.subf
  // CHECK-NEXT: found
  // CHECK-NEXT: arith.subf
  %1 = transform.scalpel.find %root {at = "7"} : (!any) -> !any
  transform.include @show failures(propagate) (%1) : (!any) -> ()
  %2 = transform.scalpel.find %root {at = "util.py:7:9"} : (!any) -> !any
  transform.include @show failures(propagate) (%2) : (!any) -> ()

  // CHECK-NEXT: found
  // CHECK-NEXT: arith.mulf
  // CHECK-NEXT: arith.subf
  %3 = transform.scalpel.find %root {named = "layer3/*"} : (!any) -> !any
  transform.include @show failures(propagate) (%3) : (!any) -> ()

  // Only the outermost match, unless the name rules that out.
  // CHECK-NEXT: found
  // CHECK-NEXT: scf.if
  // CHECK-NEXT: found
  // CHECK-NEXT: arith.negf %2
  %4 = transform.scalpel.find %root {named = "layer4"} : (!any) -> !any
  transform.include @show failures(propagate) (%4) : (!any) -> ()
  %5 = transform.scalpel.find %root {named = "layer4", op = "arith.negf"} : (!any) -> !any
  transform.include @show failures(propagate) (%5) : (!any) -> ()

  // A list gives each place's ops, in program order.
  // CHECK-NEXT: found
  // CHECK-NEXT: arith.addf
  // CHECK-NEXT: scf.if
  // CHECK-NEXT: arith.negf %1
  %6 = transform.scalpel.find %root {at = [":21:1", "net/model.py:20", "10"]} : (!any) -> !any
  transform.include @show failures(propagate) (%6) : (!any) -> ()

  // Roots that repeat or nest give each op once.
  %roots = transform.merge_handles %4, %root, %root : !any
  %7 = transform.scalpel.find %roots {op = "arith.negf", count = 2} : (!any) -> !any
  %8 = transform.scalpel.find %root {op = "arith.divf", count = 0} : (!any) -> !any
  transform.yield
}

// TYPO: script.mlir:[[#@LINE+3]]:8: error: found no arith.mulff named "layer3/scal"
// TYPO: note: nearest: arith.mulf at net/model.py:11:3, named "layer3/scale"
transform.named_sequence @typo(%root: !any {transform.readonly}) {
  %0 = transform.scalpel.find %root {op = "arith.mulff", named = "layer3/scal"} : (!any) -> !any
  transform.yield
}

// A file matches in whole path components.
// PARTIAL: error: found no op at del.py:10
// PARTIAL: note: nearest: arith.addf at net/model.py:10:3
transform.named_sequence @partial(%root: !any {transform.readonly}) {
  %0 = transform.scalpel.find %root {at = "del.py:10"} : (!any) -> !any
  transform.yield
}

// LIST: error: found no op at model.py:13
// LIST: note: nearest: arith.subf
transform.named_sequence @list(%root: !any {transform.readonly}) {
  %0 = transform.scalpel.find %root {at = ["model.py:10", "model.py:13"]} : (!any) -> !any
  transform.yield
}

// COUNT: error: expected 1 but found 2
// COUNT: note: found: arith.negf at net/model.py:20:1
// COUNT: note: found: arith.negf at net/model.py:21:1
transform.named_sequence @count(%root: !any {transform.readonly}) {
  %0 = transform.scalpel.find %root {op = "arith.negf", count = 1} : (!any) -> !any
  transform.yield
}

//--- invalid.mlir
func.func @f(%root: !transform.any_op) {
  // expected-error @below {{expects FILE:LINE:COLUMN, FILE:LINE or LINE in 'at', but finds "model.py"}}
  %0 = transform.scalpel.find %root {at = "model.py"} : (!transform.any_op) -> !transform.any_op
  return
}

// -----

func.func @f(%root: !transform.any_op) {
  // expected-error @below {{expects 'named' to be a glob, but it is "layer[3"}}
  %0 = transform.scalpel.find %root {named = "layer[3"} : (!transform.any_op) -> !transform.any_op
  return
}

// -----

func.func @f(%root: !transform.any_op) {
  // expected-error @below {{has no attribute "name"; it takes at, count, named, op}}
  %0 = transform.scalpel.find %root {name = "layer3"} : (!transform.any_op) -> !transform.any_op
  return
}
