"""Times whole processes that rewrite a workload."""

from __future__ import annotations

import os
import re
import resource
import tempfile
import time
from pathlib import Path
from random import Random
from subprocess import Popen
from typing import NamedTuple

from generators import write_payload
from payloads.tools import MLIR_OPT, PLUGIN, SCALPEL_OPT, Failure, output_of
from workloads import Workload, script

CPU_SECONDS = 60  # a run that needs more is left out
ROUNDS, ROUND_MILLISECONDS = 7, 10000  # each contender runs this often, or until it has used this much


class Cost(NamedTuple):
    process: float  # ms of CPU
    own: float  # ms in the interpreter or pass, and in the verifier run that ends it
    megabytes: float


def limit() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def run_once(command: list[str], folder: Path) -> Cost | None:
    with (folder / "log").open("w") as log:
        start, process = time.monotonic(), Popen(command, stdout=log, stderr=log, preexec_fn=limit)
        _, status, usage = os.wait4(process.pid, 0)
    wall, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    process.returncode = os.waitstatus_to_exitcode(status)
    if cpu > CPU_SECONDS - 1:
        return None
    with (folder / "log").open(errors="replace") as log:
        if process.returncode:
            raise Failure(f"{' '.join(command)}: exit status {process.returncode}: {log.read(2000)}")
        phase = re.compile(r" +([\d.]+) \( *[\d.]+%\)  (?!Parser|Output|Rest|Total|PreloadLibrary)\S")
        own = sum(float(found[1]) for found in map(phase.match, log) if found)
    return Cost(1000 * cpu, 1000 * own * min(cpu / wall, 1), usage.ru_maxrss / 1024)


def commands_for(workload: Workload, folder: Path) -> dict[str, list[str]]:
    """The contenders that can do the job, by name."""
    def interpret(name: str, steps: str) -> list[str]:
        (folder / name).write_text(script(steps))
        return [f"--transform-preload-library=transform-library-paths={folder / name}", workload.interpreter]

    ours = interpret("scalpel.mlir", workload.scalpel)
    if workload.flags:
        return {"scalpel-opt": [SCALPEL_OPT, f"--script={folder}/scalpel.mlir", *workload.flags]}
    commands = {"scalpel-opt": [SCALPEL_OPT, *ours], "plugin": [MLIR_OPT, f"--load-dialect-plugin={PLUGIN}", *ours]}
    if workload.stock:
        commands["script"] = [MLIR_OPT, *interpret("stock.mlir", workload.stock)]
    if workload.pipeline:
        commands["pass"] = [MLIR_OPT, f"--pass-pipeline=builtin.module(func.func({workload.pipeline}))"]
    return commands


def check_rewritten(name: str, output: Path, gone: str) -> None:
    with output.open() as lines:  # line by line: a child's peak memory starts at this process's
        if gone and (left := next(filter(re.compile(gone).search, lines), None)):
            raise Failure(f"{name} did not rewrite {left}")


def measure(workload: Workload, contenders: list[str], seed: int) -> dict[str, Cost]:
    """The least cost of each contender that can do the job. They take turns, so a busy spell falls on all alike."""
    with tempfile.TemporaryDirectory() as path:
        folder = Path(path)
        payload, output = folder / "in.mlir", folder / "out.mlir"
        write_payload(payload, Random(seed), workload.generator, workload.targets, workload.per_function)
        if workload.bytecode:
            output_of([SCALPEL_OPT, str(payload), "--emit-bytecode", "-o", str(payload)], "", "does not parse")
        commands = {name: command for name, command in commands_for(workload, folder).items() if name in contenders}
        flags = [str(payload), "-o", str(output), "--mlir-timing", f"--mlir-disable-threading={not workload.threads}"]
        costs: dict[str, list[Cost]] = {}
        for turn in range(ROUNDS):
            for name, command in list(commands.items()):
                output.write_text("")
                if cost := run_once(command + flags, folder):
                    costs.setdefault(name, []).append(cost)
                    if turn == 0:
                        check_rewritten(name, output, workload.gone)
                if not cost or sum(each.process for each in costs[name]) > ROUND_MILLISECONDS:
                    del commands[name]
    return {name: Cost(*(min(column) for column in zip(*each))) for name, each in costs.items()}
