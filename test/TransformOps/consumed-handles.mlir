// RUN: split-file --leading-lines %s %t
// DEFINE: %{run} = scalpel-opt %t/payload.mlir --script=%t/script.mlir -o /dev/null

//--- payload.mlir
func.func @f(%a: tensor<4xf32>, %m: tensor<2x2xf32>) -> (tensor<4xf32>, tensor<2xf32>) {
  %0 = linalg.add {first} ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.mul {second} ins(%0, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.map ins(%1 : tensor<4xf32>) outs(%a : tensor<4xf32>) {outer} (%x: f32, %unused: f32) {
    %c0 = arith.constant 0 : index
    %e = linalg.exp {inner} ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
    %y = tensor.extract %e[%c0] : tensor<4xf32>
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  }
  %flat = tensor.collapse_shape %m [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %row = tensor.extract_slice %flat[2] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %2, %row : tensor<4xf32>, tensor<2xf32>
}

//--- script.mlir
!any = !transform.any_op
!value = !transform.any_value

// Results come in the targets' order, and targets may nest in either order.
// RUN: %{run} --entry=order | FileCheck %s --check-prefix=ORDER
// ORDER: linalg.generic {{.*}} {outer}
// ORDER-NEXT: linalg.generic {{.*}} {second}
// ORDER-NEXT: linalg.generic {{.*}} {inner}
// ORDER-NEXT: linalg.generic {{.*}} {first}
transform.named_sequence @order(%root: !any {transform.readonly}) {
  %all = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
  %first, %second, %inner, %outer = transform.split_handle %all : (!any) -> (!any, !any, !any, !any)
  %mixed = transform.merge_handles %outer, %second, %inner, %first : !any
  %r = transform.scalpel.generalize %mixed : (!any) -> !any
  transform.print %r {skip_regions} : !any
  transform.yield
}

// RUN: %{run} --entry=inner_first | FileCheck %s --check-prefix=INNER
// INNER: linalg.generic {{.*}} {inner}
// INNER-NEXT: linalg.generic {{.*}} {outer}
transform.named_sequence @inner_first(%root: !any {transform.readonly}) {
  %nest = transform.structured.match ops{["linalg.map", "linalg.exp"]} in %root : (!any) -> !any
  %r = transform.scalpel.generalize %nest : (!any) -> !any
  transform.print %r {skip_regions} : !any
  transform.yield
}

// Handles to other ops and values stay valid. New ops reuse the addresses of old ones on the way.
// RUN: %{run} --entry=others 2>&1 | FileCheck %s --check-prefix=OTHERS
// OTHERS: remark: bystander
// OTHERS-NEXT: linalg.mul {second}
// OTHERS: remark: its result
// OTHERS-NEXT: linalg.mul {second}
// OTHERS: remark: typed
// OTHERS-NEXT: linalg.add {first}
transform.named_sequence @others(%root: !any {transform.readonly}) {
  %mul = transform.scalpel.find %root {op = "linalg.mul"} : (!any) -> !transform.op<"linalg.mul">
  %result = transform.get_result %mul[0] : (!transform.op<"linalg.mul">) -> !value
  %0 = transform.structured.match ops{["linalg.add", "linalg.exp"]} in %root : (!any) -> !any
  %1 = transform.scalpel.generalize %0 : (!any) -> !transform.op<"linalg.generic">
  %2 = transform.scalpel.categorize %1 : (!transform.op<"linalg.generic">) -> !transform.op<"linalg.elementwise">
  %3 = transform.scalpel.specialize %2 : (!transform.op<"linalg.elementwise">) -> !any
  %add, %exp = transform.split_handle %3 : (!any) -> (!transform.op<"linalg.add">, !transform.op<"linalg.exp">)
  transform.debug.emit_remark_at %mul, "bystander" : !transform.op<"linalg.mul">
  transform.debug.emit_remark_at %result, "its result" : !value
  transform.debug.emit_remark_at %add, "typed" : !transform.op<"linalg.add">
  transform.yield
}

// A handle loses an op that the rewrite made dead, and so does a handle to that op's result.
// RUN: %{run} --entry=erased 2>&1 | FileCheck %s --check-prefix=ERASED
// ERASED: remark: ops 0
// ERASED: remark: values 0
transform.named_sequence @erased(%root: !any {transform.readonly}) {
  %collapse = transform.scalpel.find %root {op = "tensor.collapse_shape"} : (!any) -> !any
  %result = transform.get_result %collapse[0] : (!any) -> !value
  %slice = transform.scalpel.find %root {op = "tensor.extract_slice"} : (!any) -> !any
  %r:2 = transform.scalpel.bubble_up_extract_slice %slice : (!any) -> (!any, !any)
  %ops = transform.num_associations %collapse : (!any) -> !transform.param<i64>
  transform.debug.emit_param_as_remark %ops, "ops" : !transform.param<i64>
  %values = transform.num_associations %result : (!value) -> !transform.param<i64>
  transform.debug.emit_param_as_remark %values, "values" : !transform.param<i64>
  transform.yield
}

// The interpreter does not invalidate the handles of a calling sequence. They follow, if their type admits the new op.
// RUN: %{run} --entry=caller 2>&1 | FileCheck %s --check-prefix=CALLER
// CALLER-DAG: linalg.generic {{.*}} {first}
// CALLER-DAG: linalg.generic {{.*}} {inner}
// CALLER-DAG: remark: typed 0
transform.named_sequence @caller(%root: !any {transform.readonly}) {
  %add = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
  %mul = transform.scalpel.find %root {op = "linalg.mul"} : (!any) -> !transform.op<"linalg.mul">
  %exp = transform.scalpel.find %root {op = "linalg.exp"} : (!any) -> !any
  %result = transform.get_result %exp[0] : (!any) -> !value
  transform.include @to_generics failures(propagate) (%root) : (!any) -> ()
  %producer = transform.get_defining_op %result : (!value) -> !any
  %both = transform.merge_handles %add, %producer : !any
  transform.print %both {skip_regions} : !any
  %count = transform.num_associations %mul : (!transform.op<"linalg.mul">) -> !transform.param<i64>
  transform.debug.emit_param_as_remark %count, "typed" : !transform.param<i64>
  transform.yield
}

// RUN: not %{run} --entry=reuse 2>&1 | FileCheck %s --check-prefix=REUSE
// REUSE: error: op uses a handle invalidated by a previously executed transform op
transform.named_sequence @reuse(%root: !any {transform.readonly}) {
  %add = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
  %again = transform.scalpel.find %root {op = "linalg.add"} : (!any) -> !any
  %r = transform.scalpel.generalize %add : (!any) -> !any
  transform.print %again : !any
  transform.yield
}

// RUN: %{run} --entry=each | FileCheck %s --check-prefix=EACH
// EACH: linalg.elementwise {{.*}} {first}
// EACH-NEXT: linalg.elementwise {{.*}} {second}
// EACH-NEXT: linalg.elementwise {{.*}} {inner}
transform.named_sequence @each(%root: !any {transform.readonly}) {
  %all = transform.structured.match interface{LinalgOp} in %root : (!any) -> !any
  %r = transform.foreach %all : !any -> !any {
  ^bb0(%one: !any):
    %new = transform.scalpel.categorize %one {best_effort} : (!any) -> !any
    transform.yield %new : !any
  }
  transform.print %r {skip_regions} : !any
  transform.yield
}
