"""Run the speed benchmarks and write their report. Other options go to pytest, such as -k."""

import argparse
import sys
from pathlib import Path

import pytest

from benchmarks.speed import report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out/benchmarks"))
    parser.add_argument("--base", type=Path, help="an earlier report.json to compare ratios with")
    args, others = parser.parse_known_args()
    args.out.mkdir(parents=True, exist_ok=True)
    results = args.out / "pytest-benchmark.json"
    options = ["-q", "-r", "fE", "-o", "python_files=bench_*.py", "--benchmark-quiet"]
    status = pytest.main(
        [str(Path(__file__).parent), *options, f"--benchmark-json={results}", *others]
    )
    if results.exists() and results.stat().st_size:
        print(report.write(results, args.out, args.base))
    return status


if __name__ == "__main__":
    sys.exit(main())
