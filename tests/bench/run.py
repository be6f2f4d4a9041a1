"""./dev bench [PART...]: prints medians of interleaved runs, and fails if a target is missed."""

import argparse
import statistics
import sys

from tests.bench import console, features, language, large, latency, soak, webhooks
from tests.support import contract

PARTS = {
    part.__name__.split(".")[-1]: part
    for part in (webhooks, latency, large, console, features, language, soak)
}


class Report:
    def __init__(self, runs):
        self.runs, self.missed = runs, 0

    def interleave(self, cases):
        """Runs the cases in turn, again and again. Prints and gives each figure's median."""
        results = {name: [] for name in cases}
        for run in range(self.runs):
            for name, case in cases.items():
                print(f"  run {run + 1} of {self.runs}: {name}", file=sys.stderr)
                results[name].append(case())
        medians = {
            name: {figure: statistics.median(result[figure] for result in found) for figure in found[0]}
            for name, found in results.items()
        }
        columns = list(dict.fromkeys(figure for found in medians.values() for figure in found))
        if len(columns) > 8:
            rows = {
                column: {name: found.get(column) for name, found in medians.items()} for column in columns
            }
            self.table(rows, list(medians))
        else:
            self.table(medians, columns)
        return medians

    def table(self, rows, columns):
        print("\n| | " + " | ".join(columns) + " |\n" + "| --- " * (len(columns) + 1) + "|")
        for name, found in rows.items():
            print(
                f"| {name} | "
                + " | ".join(
                    self.shown(found[column]) if found.get(column) is not None else "" for column in columns
                )
                + " |"
            )
        print(flush=True)

    def target(self, name, value, at_least=None, at_most=None):
        met = value >= at_least if at_most is None else value <= at_most
        goal = f"at least {at_least:,}" if at_most is None else f"at most {at_most:,}"
        print(f"{name}: {self.shown(value)} ({goal}: {'met' if met else 'MISSED'})", flush=True)
        self.missed += not met

    @staticmethod
    def shown(value):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[[], *PARTS], metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    contract.enabled = False
    report = Report(arguments.runs)
    for name in arguments.parts or PARTS:
        print(f"\n## {name}", flush=True)
        PARTS[name].measure(report)
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
