"""Times Scalpel beside stock MLIR, and prints Markdown tables. docs/performance.md explains them."""

from __future__ import annotations

import argparse
import re
import sys
from typing import Callable, Iterator

import kernel_time
from chart import bar_chart
from payloads.tools import ROOT, Failure
from rewrite_time import Cost, measure
from workloads import main_workloads, variations

Rows = Iterator[list[str]]
SERIES = {"scalpel-opt": "scalpel-opt", "plugin": "Scalpel's plugin", "script": "stock script", "pass": "stock pass"}


def ratio(a: float | None, b: float | None) -> str:
    return f"{a / b:.1f}×" if a and b else "–"


def field(costs: dict[str, Cost], name: str, which: str) -> float | None:
    return getattr(costs[name], which) if name in costs else None


def number(value: float | None) -> str:
    return "–" if value is None else f"{value:.0f}" if value >= 10 else f"{value:.1f}"


class Report:
    def __init__(self, size: int, seed: int, only: str) -> None:
        self.size, self.seed, self.only = size, seed, re.compile(only)
        self.bars: dict[str, dict[str, float]] = {}

    def rewrites(self) -> Rows:
        yield ["workload", "process ms", "stock script", "stock pass", "own ms", "stock script", "plugin's own",
               "MB", "stock MB"]
        for name, workload in main_workloads(self.size).items():
            if not self.only.search(name):
                continue
            costs = measure(workload, list(SERIES), self.seed)
            self.bars[name] = {SERIES[contender]: cost.process for contender, cost in costs.items()}
            ours = costs["scalpel-opt"]
            stock_own = field(costs, "script", "own") if name != "start-up" else None
            yield [
                name, number(ours.process),
                *(ratio(field(costs, stock, "process"), ours.process) for stock in ("script", "pass")),
                number(ours.own), ratio(stock_own, ours.own), ratio(stock_own, field(costs, "plugin", "own")),
                number(ours.megabytes), number(field(costs, "script", "megabytes")),
            ]

    def growth(self) -> Rows:
        yield ["workload", "process", "own", "memory"]
        small, large = main_workloads(self.size // 2), main_workloads(self.size * 5)
        for name in small:
            if name != "start-up" and self.only.search(name):
                a, b = (measure(each[name], ["scalpel-opt"], self.seed)["scalpel-opt"] for each in (small, large))
                yield [name, *map(ratio, b, a)]

    def variations(self) -> Rows:
        yield ["workload", "small ms", "large ms", "growth", "stock script, large"]
        small, large = variations(self.size // 10), variations(self.size)
        for name in filter(self.only.search, small):
            a = measure(small[name], ["scalpel-opt"], self.seed)["scalpel-opt"].process
            costs = measure(large[name], ["scalpel-opt", "script"], self.seed)
            b = field(costs, "scalpel-opt", "process")
            yield [name, number(a), number(b), ratio(b, a), ratio(field(costs, "script", "process"), b)]

    def kernels(self) -> Rows:
        yield ["kernel", "Scalpel ms", "stock's op", "stock's best recipe", "ideal IR"]
        for path in kernel_time.KERNELS:
            if self.only.search(path.stem):
                times = kernel_time.measure(path)
                others = (f"{times[other] / times['scalpel']:.2f}×" for other in ("stock op", "stock best", "ideal"))
                yield [path.stem, f"{times['scalpel']:.2f}", *others]


TABLES: dict[str, Callable[[Report], Rows]] = {
    "rewrites": Report.rewrites, "growth": Report.growth, "variations": Report.variations, "kernels": Report.kernels,
}


def print_table(rows: Rows) -> str:
    lines: list[str] = []
    for row in rows:
        rule = [] if lines else ["| --- |" + " ---: |" * (len(row) - 1)]
        for line in [f"| {' | '.join(row)} |", *rule]:
            print(line, flush=True)
            lines.append(line + "\n")
    return "".join(lines)


def update_page(name: str, table: str) -> None:
    page = ROOT / "docs/performance.md"
    page.write_text(re.sub(rf"(<!-- {name} -->\n\n)(\|.*\n)*", lambda found: found[1] + table, page.read_text()))


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("--table", choices=TABLES, action="append", help="only this table; may repeat")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the rows whose name matches")
    parser.add_argument("--size", type=int, default=10000, help="targets per workload (default %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--update-docs", action="store_true", help="write the figures to docs/")
    options = parser.parse_args()
    if options.size < 100:
        parser.error("--size must be at least 100")
    if options.update_docs and (options.only or options.size != parser.get_default("size")):
        parser.error("the docs hold whole tables at the default size")
    report = Report(options.size, options.seed, options.only)
    for name in options.table or TABLES:
        print(f"\n## {name}\n")
        try:
            table = print_table(TABLES[name](report))
        except Failure as failure:
            sys.exit(f"error: {failure}")
        if options.update_docs:
            update_page(name, table)
    if options.update_docs and report.bars:
        title = f"Milliseconds of CPU for the whole process, {options.size:,} targets. Shorter is better."
        (ROOT / "docs/performance.svg").write_text(bar_chart(title, list(SERIES.values()), report.bars))
    return 0


if __name__ == "__main__":
    sys.exit(main())
