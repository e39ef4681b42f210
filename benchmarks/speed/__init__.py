"""Speed beside the authors' way of running OmniX: `python -m benchmarks.speed`."""
