"""From pytest-benchmark's results to ratios, as JSON, Markdown and a chart."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from omnix_sdk.model.layout import Layout

BASELINE, LIMIT = "diffusers + peft", "the machine's limit"
FULL_DEPTH = Layout().depth
HEADING = "| Contender | Seconds | Measured | Speed-up | | Base branch | Peak GB |"

Rows = dict[str, dict[str, dict[str, Any]]]  # by group, then by contender


def summarise(benchmarks: list[dict[str, Any]]) -> Rows:
    times: dict[tuple[str, str], dict[int | None, float]] = defaultdict(dict)
    peaks = {}
    for entry in benchmarks:
        facts = entry["extra_info"]
        key, seconds = (
            (entry["group"], facts["contender"]),
            entry["stats"]["median"] * facts.get("scale", 1),
        )
        times[key][facts.get("depth")], peaks[key] = seconds, facts.get("peak_gb")
        if "map_group" in facts:  # The baseline's steps are all alike.
            times[facts["map_group"], facts["contender"]][facts["depth"]] = seconds * facts["steps"]
    rows: Rows = defaultdict(dict)
    for (group, contender), by_depth in times.items():
        seconds, label = next(iter(by_depth.values())), group
        if len(by_depth) > 1:
            (few, short), (more, long) = sorted(by_depth.items())
            seconds = long + (long - short) * (FULL_DEPTH - more) / (more - few)  # type: ignore[operator]
            label = f"{group}, projected to {FULL_DEPTH} blocks"
        measured = {f"{depth} blocks": x for depth, x in by_depth.items() if len(by_depth) > 1}
        rows[label][contender] = {
            "seconds": seconds,
            "measured": measured,
            "peak_gb": peaks.get((group, contender)),
        }
    for contenders in rows.values():
        for row in contenders.values():
            row["speed_up"] = (
                contenders[BASELINE]["seconds"] / row["seconds"] if BASELINE in contenders else None
            )
    return dict(sorted(rows.items()))


def markdown(rows: Rows, machine: str, earlier: Rows) -> str:
    def cell(value: float | None, unit: str = "") -> str:
        return "" if value is None else f"{value:.3g}{unit}"

    lines = [f"# Speed\n\n{machine}. Speed-ups are over {BASELINE} in the same run.\n"]
    for group, contenders in rows.items():
        lines += [f"## {group}\n", HEADING, "|---" * 7 + "|"]
        best = max(row["speed_up"] or 1 for row in contenders.values())
        for name, row in contenders.items():
            before = earlier.get(group, {}).get(name, {}).get("speed_up")
            cells = [
                name,
                cell(row["seconds"]),
                ", ".join(f"{cell(x)} at {depth}" for depth, x in row["measured"].items()),
                cell(row["speed_up"], "x"),
                "█" * round(20 * (row["speed_up"] or 0) / best),  # a chart that a job summary shows
                f"{before:.3g}x, {row['speed_up'] / before - 1:+.0%}"
                if before and row["speed_up"]
                else "",
                cell(row["peak_gb"]),
            ]
            lines.append(f"| {' | '.join(cells)} |")
        lines.append("")
    return "\n".join(lines)


def draw(rows: Rows, path: Path) -> None:
    from matplotlib.figure import Figure

    bars = {
        f"{group}: {name}": row["speed_up"]
        for group, contenders in rows.items()
        for name, row in contenders.items()
        if name != BASELINE and row["speed_up"]
    }
    figure = Figure((10, 1 + 0.22 * len(bars)), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(bars), list(bars.values()), log=True), fmt="%.3gx", padding=3)
    axes.axvline(1, color="black")
    axes.set(xlabel=f"Speed-up over {BASELINE}", ylim=(len(bars), -1), xmargin=0.1)
    figure.savefig(path)


def write(results: Path, folder: Path, base: Path | None) -> str:
    raw = json.loads(results.read_bytes())
    rows, cpu = summarise(raw["benchmarks"]), raw["machine_info"]["cpu"]
    machine = raw["machine_info"].get("gpu") or f"{cpu['count']} cores of {cpu['brand_raw']}"
    earlier = json.loads(base.read_bytes())["groups"] if base and base.exists() else {}
    report = {"format": "omnix-benchmark", "version": 1, "machine": machine, "groups": rows}
    (folder / "report.json").write_text(json.dumps(report, indent=2) + "\n")
    draw(rows, folder / "chart.svg")
    text = markdown(rows, machine, earlier)
    (folder / "report.md").write_text(f"{text}\n![Speed-ups](chart.svg)\n", encoding="utf-8")
    return text
