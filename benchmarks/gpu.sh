#!/usr/bin/env bash
# Everything that needs a CUDA GPU: benchmarks/gpu.sh [tests] [bench] [nano]
# It runs from the checkout. On an offline machine, put missing packages' wheels in $WHEELS.
set -euo pipefail
cd "$(dirname "$0")/.."
out=${OUT:-out/gpu}
mkdir -p "$out"
export PYTHONPATH=.:runtimes:export
if [ -n "${WHEELS:-}" ]; then
  python -m pip install --quiet --no-index --no-deps "$WHEELS"/*.whl
fi
[ $# -gt 0 ] || set -- tests bench nano
for job in "$@"; do
  case $job in
    tests) python -m pytest -m gpu | tee "$out/tests.txt" ;;
    bench) python -m benchmarks.step --device cuda --double 19 --single 38 --rounds 10 | tee "$out/step.md" ;;
    nano) python -m omnix_sdk.training.nano "$out/nano" --work out/nano-work --device cuda ;;
    *) echo "Unknown job $job. Choose from tests, bench and nano." >&2; exit 2 ;;
  esac
done
