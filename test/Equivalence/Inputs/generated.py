"""Prints some payloads of the fuzzer."""

import importlib
import sys
from random import Random

generate = importlib.import_module(f"fuzz.{sys.argv[1]}").generate
print(*(generate(Random(seed), f"seed{seed}") for seed in range(int(sys.argv[2]))), sep="\n")
