"""What is timed: payloads, the scripts that rewrite them, and the closest that stock MLIR offers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from generators import Generator, block, convolution, loop, reshape_slice, structured

ONE = "(!any) -> !any"


def script(steps: str) -> str:
    return f"""!any = !transform.any_op
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: !any {{transform.readonly}}) {{
    {steps}
    transform.yield
  }}
}}"""


def match(handle: str, what: str) -> str:
    return f"%{handle} = transform.structured.match {what} in %root : {ONE}\n"


TARGETS, FUNCTIONS = match("target", "attributes{target}"), match("f", 'ops{["func.func"]}')


def stock_pass(name: str, option: str, source: str = "%f", result: str = "%g") -> str:
    options = f'with options = {{"{option}" = true}}'
    return f'{result} = transform.apply_registered_pass "{name}" {options} to {source} : {ONE}\n'


def within(opening: str, step: str) -> str:
    """Aims `step` at the handle that an op with a region hands to it."""
    return f"{opening} {{\n^bb0(%inner: !any):\n{step.replace('%target', '%inner')}\n}}"


@dataclass(frozen=True)
class Workload:
    generator: Generator
    targets: int
    per_function: int
    scalpel: str  # steps of a script
    stock: str = ""  # likewise, where stock does the same job
    pipeline: str = ""  # stock's pass, likewise
    gone: str = ""  # no line of the output may match this
    flags: tuple[str, ...] = ()  # with these, the script is given by --script
    interpreter: str = "--transform-interpreter"
    bytecode: bool = False
    threads: bool = False


def step(name: str, options: str = "", operand: str = "%target") -> str:
    results = "(!any, !any)" if name.startswith("bubble") else "!any"
    return f"transform.scalpel.{name} {operand} {{{options}}} : (!any) -> {results}\n"


NAMED, GENERIC = r"= linalg\.(add|sub|mul|div|exp|matmul) ", r"= linalg\.generic "
STOCK_GENERALIZE = f"transform.structured.generalize %target : {ONE}\n"
STOCK_SPECIALIZE = f"transform.structured.specialize %target : {ONE}\n"
STOCK_BUBBLE = "transform.apply_patterns to %f {transform.apply_patterns.tensor.bubble_up_extract_slice} : !any"


def main_workloads(n: int) -> dict[str, Workload]:
    """One for each rewrite and each shape of its work, with `n` targets."""
    hoist = Workload(
        loop, n, 50, TARGETS + step("hoist_subsets"),
        TARGETS + "transform.loop.hoist_loop_invariant_subsets %target : !any",
        "loop-invariant-subset-hoisting", r"^ {6}.*\.(\w+_slice|transfer_\w+) ")
    detensorize = Workload(
        partial(structured, shape=[]), n, 100, FUNCTIONS + step("detensorize", operand="%f"),
        FUNCTIONS + stock_pass("linalg-detensorize", "aggressive-mode"),
        "linalg-detensorize{aggressive-mode}", rf"{GENERIC}|\^bb.*tensor<")
    generalize = Workload(
        partial(structured, named=1, matmuls=0.25), n, 100, TARGETS + step("generalize"),
        TARGETS + STOCK_GENERALIZE, "linalg-generalize-named-ops", NAMED)
    return {
        "generalize": generalize,
        "specialize": Workload(
            partial(structured, matmuls=0.25), n, 100, TARGETS + step("specialize"),
            TARGETS + STOCK_SPECIALIZE, "linalg-specialize-generic-ops", GENERIC),
        "categorize": Workload(
            partial(structured, named=0.5), n, 100, TARGETS + step("categorize"),
            FUNCTIONS + stock_pass("linalg-morph-ops", "generic-to-named")
            + stock_pass("linalg-morph-ops", "named-to-category", "%g", "%h"),
            "linalg-morph-ops{generic-to-named named-to-category}", f"{GENERIC}|{NAMED}"),
        "bubble": Workload(
            reshape_slice, n, 100, TARGETS + step("bubble_up_extract_slice"),
            FUNCTIONS + STOCK_BUBBLE,
            gone="extract_slice %collapsed"),
        "hoist, many loops": hoist,
        "hoist, many pairs": replace(hoist, generator=partial(loop, pairs=max(n // 20, 1)), targets=1),
        "detensorize, ops": detensorize,
        "detensorize, blocks": replace(detensorize, generator=block, per_function=n),
        "start-up": replace(generalize, targets=1),
    }


def variations(n: int) -> dict[str, Workload]:
    """Other ways in which users meet the same rewrites, with `n` targets."""
    base = main_workloads(n)
    generalize, specialize, bubble = base["generalize"], base["specialize"], base["bubble"]
    hoist, detensorize = base["hoist, many loops"], base["detensorize, ops"]

    each = "transform.foreach %target : !any"
    foreach = replace(
        generalize, scalpel=TARGETS + within(each, step("generalize")), stock=TARGETS + within(each, STOCK_GENERALIZE))
    use = "transform.num_associations %{} : (!any) -> !transform.param<i64>"
    other = match("other", 'ops{["func.return", "arith.constant"]}')
    second = replace(generalize, per_function=3, scalpel=other + generalize.scalpel + use.format("other"),
                     stock=other + generalize.stock + use.format("other"))
    unchecked = "--transform-interpreter=disable-expensive-checks"
    quietly = "transform.sequence %target : !any failures(suppress)"
    declining = replace(
        specialize, generator=partial(structured, matmuls=0.25, misses=0.9), gone="",
        scalpel=TARGETS + within(quietly, step("specialize")), stock=TARGETS + within(quietly, STOCK_SPECIALIZE))
    alone = replace(specialize, stock="")
    return {
        "foreach": foreach,
        "foreach, checks off": replace(foreach, interpreter=unchecked),
        "second live handle": second,
        "second live handle, checks off": replace(second, interpreter=unchecked),
        "hoist, handle read again": replace(
            hoist, scalpel=hoist.scalpel + use.format("target"), stock=hoist.stock + "\n" + use.format("target")),
        "most decline": declining,
        "most decline, best_effort": replace(declining, scalpel=TARGETS + step("specialize", "best_effort")),
        **{f"one function, {name}": replace(workload, per_function=n) for name, workload in (
            ("specialize", specialize), ("bubble", bubble), ("hoist", hoist), ("detensorize", detensorize))},
        "renumbered convolutions": replace(alone, generator=convolution),
        "dynamic offsets": replace(bubble, generator=partial(reshape_slice, dynamic=True), stock=""),
        "hoist, buffers": replace(hoist, generator=partial(loop, kind="memref"), stock="", gone=r"^ {8}.*transfer_"),
        "max_elements = 4": replace(
            detensorize, generator=partial(structured, shape=["2", "2"]), stock="",
            scalpel=FUNCTIONS + step("detensorize", "max_elements = 4", "%f")),
        **{f"threads on, {name}": replace(workload, threads=True) for name, workload in (
            ("specialize", specialize), ("bubble", bubble), ("hoist", hoist), ("detensorize", detensorize))},
        "bytecode input": replace(specialize, bytecode=True),
        "find": replace(
            specialize, gone="", stock=match("ops", 'ops{["linalg.generic"]}'),
            scalpel=f'transform.scalpel.find %root {{op = "linalg.generic"}} : {ONE}'),
        "--suggest": replace(alone, scalpel="", gone="", flags=("--suggest",)),
        "--trace": replace(alone, flags=("--trace",)),
        "--check, a tenth of the targets": replace(
            alone, generator=partial(structured, shape=["4", "5"]), targets=n // 10, per_function=10,
            flags=("--check",)),
    }
