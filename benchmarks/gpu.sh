#!/usr/bin/env bash
# Everything that needs a CUDA GPU: benchmarks/gpu.sh [tests] [bench] [tune] [nano]
# It runs from the checkout. On an offline machine, put missing packages' wheels in $WHEELS.
set -euo pipefail
cd "$(dirname "$0")/.."
out=${OUT:-out/gpu}
mkdir -p "$out"
export PYTHONPATH=.:runtimes:export
if [ -n "${WHEELS:-}" ]; then
  python -m pip install --quiet --no-index --no-deps "$WHEELS"/*.whl
fi
[ $# -gt 0 ] || set -- tests bench tune nano
for job in "$@"; do
  case $job in
    tests) python -m pytest -m gpu | tee "$out/tests.txt" ;;
    bench) python -m benchmarks.speed --shape full --device cuda --heights ${HEIGHTS:-512} -k bench_dit --out "$out/speed" ;;
    tune) python -m omnix_sdk tune tests/data/parity/cases/panorama.png --model nano --steps 28 -o "$out/preset.json" | tee "$out/tune.md" ;;
    nano) python -m omnix_sdk.training.nano "$out/nano" --work out/nano-work --device cuda ;;
    *) echo "Unknown job $job. Choose from tests, bench, tune and nano." >&2; exit 2 ;;
  esac
done
