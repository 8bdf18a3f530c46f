"""Checked against the installed package, and never run."""

from gridflux import EscapeJob, Solver

WRONG: EscapeJob = {"problem": "escape", "diagonal": 1}  # type: ignore[typeddict-item]


async def length(solver: Solver) -> int:
    job: EscapeJob = {"problem": "route", "grid": ["OO"], "start": (1, 1)}
    return (await solver.solve(job))["length"]
