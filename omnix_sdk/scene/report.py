"""What was done to make a scene, and how complete it is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Calibration:
    """Before refinement, metres = (given distance + offset) * scale."""

    offset: float = 0.0
    scale: float = 1.0
    normal_turn: float = 0.0  # degrees about +Y by which the normals were turned
    refined: bool = False
    planes: int = 0  # snapped flat
    notes: tuple[str, ...] = ()  # whatever had to be assumed


@dataclass(frozen=True)
class Report:
    """Print it for a summary. Shares run from 0 to 1."""

    size: tuple[float, ...]  # metres along x, y and z
    triangles: int
    calibration: Calibration
    levelled: float  # degrees
    sky: float  # share of the view
    unknown: float  # share of the view
    unseen_floor: float  # share of the scene's footprint
    guessed: int  # triangles

    def __str__(self) -> str:
        return "\n".join([self.table(), *self.calibration.notes])

    def table(self) -> str:
        done = self.calibration
        lines = {
            "Size": " x ".join(f"{side:.2f}" for side in self.size) + " m",
            "Triangles": f"{self.triangles:,}"
            + f", of which {self.guessed:,} are guessed" * bool(self.guessed),
            "Distance": f"offset {done.offset:+.3f}, scale {done.scale:.3f}"
            + f", refined, {done.planes} planes snapped" * done.refined,
            "Rotation": f"normals turned {done.normal_turn:.1f}°, levelled {self.levelled:.1f}°",
            "View": f"{self.sky:.1%} sky, {self.unknown:.1%} unknown",
            "Unseen": f"{self.unseen_floor:.0%} of the floor",
        }
        return "\n".join(f"{name:<10} {text}" for name, text in lines.items())
