import importlib
import sys

SUITES = [
    "load",
    "balancer",
    "stalls",
    "memory",
    "launch",
    "editing",
    "boundaries",
    "pages",
    "reading",
    "bif",
    "scale",
    "gaps",
    "dependence",
    "weighted",
    "networks",
    "text",
    "chance",
    "chains",
    "marking",
]

if __name__ == "__main__":
    for suite in sys.argv[1:] or SUITES:
        print(f"\n{suite}")
        importlib.import_module(f"benchmarks.{suite}").main()
