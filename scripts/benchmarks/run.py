#!/usr/bin/env python3
"""Time Zelva beside its peers, check that their outputs agree, and print the ratios as Markdown.

Runs are interleaved and the fastest of each counts, as single runs vary widely.
It needs Cargo, a C compiler, GNU time, lua5.4 and luajit. The Python that runs it is the one
that is timed; the jobs need svg-turtle, icepool, duckdb, polars and pandas in it.
"""

import argparse
import gzip
import math
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
Command = Sequence[str | Path]
Agreement = Callable[[str, str], bool]


@dataclass
class Measured:
    seconds: float
    mebibytes: float
    output: str


@dataclass
class Job:
    """Zelva's command, and those that it is compared with."""

    name: str
    ours: Command
    peers: dict[str, Command] = field(default_factory=dict)
    agree: Agreement = str.__eq__


def numbers_within(share: float) -> Agreement:
    """For outputs that come from simulations, or are rounded in different ways."""

    def agree(ours: str, theirs: str) -> bool:
        a, b = (re.findall(r"\d[\d.e-]*", output) for output in (ours, theirs))
        pairs = zip(map(float, a), map(float, b), strict=False)
        return len(a) == len(b) > 0 and all(math.isclose(x, y, rel_tol=share) for x, y in pairs)

    return agree


def not_compared(_ours: str, _theirs: str) -> bool:
    """For a peer that is only a yardstick, and does different work."""
    return True


def run(command: Command, folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout.strip()


def measure(job: Job, folder: Path, rounds: int) -> dict[str, Measured]:
    """Memory has a run of its own, so that the timed ones start the program directly."""
    commands, results = {"Zelva": job.ours, **job.peers}, {}
    for name, command in commands.items():
        output = run(["/usr/bin/time", "-f", "%M", "-o", "peak", *command], folder)
        results[name] = Measured(math.inf, int((folder / "peak").read_text()) / 1024, output)
        if not job.agree(results["Zelva"].output, output):
            sys.exit(f"{job.name}: Zelva printed\n{results['Zelva'].output}\n{name}:\n{output}")
    # Short commands get more rounds, as their noise is greater and their rounds are cheap.
    enough = time.perf_counter() + 2
    while rounds > 0 or time.perf_counter() < enough:
        rounds -= 1
        for name, command in commands.items():
            start = time.perf_counter()
            run(command, folder)
            results[name].seconds = min(results[name].seconds, time.perf_counter() - start)
    return results


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def head(*titles: str) -> None:
    print()
    row(*titles)
    row("---", *["---:"] * (len(titles) - 1))


def twin(program: Path, ending: str, peers: Path) -> Path:
    """The same program in another language: beside it, or among the peers."""
    beside = program.with_suffix(f".{ending}")
    return beside if beside.exists() else peers / "language" / beside.name


def language(zelva: Path, peers: Path, folder: Path, rounds: int) -> None:
    interpreters: dict[str, tuple[Command, str]] = {
        "Lua 5.4": (["lua5.4"], "lua"),
        "LuaJIT -joff": (["luajit", "-joff"], "lua"),
        "LuaJIT": (["luajit"], "lua"),
        "CPython": ([sys.executable], "py"),
    }
    names = ["Zelva", "LuaJIT -joff", "LuaJIT", "CPython"]
    head("Program", "Lua 5.4, ms", *names, "Zelva, MiB", "Lua 5.4, MiB")
    ratios = []
    for program in sorted(HERE.glob("*.zel")):
        theirs = {
            name: [*command, twin(program, ending, peers)]
            for name, (command, ending) in interpreters.items()
        }
        results = measure(Job(program.stem, [zelva, program], {**theirs}), folder, rounds)
        lua = results["Lua 5.4"]
        ratios.append([results[name].seconds / lua.seconds for name in names])
        memory = [f"{result.mebibytes:.0f}" for result in (results["Zelva"], lua)]
        row(program.stem, f"{lua.seconds * 1000:.0f}", *(f"{r:.2f}" for r in ratios[-1]), *memory)
    means = [math.prod(column) ** (1 / len(column)) for column in zip(*ratios, strict=True)]
    row("**geometric mean**", "", *(f"**{mean:.2f}**" for mean in means), "", "")


def jobs(zelva: Path, peers: Path, folder: Path) -> Iterator[Job]:
    """Each job's input is made just before it is given out."""

    def ours(name: str, *arguments: str) -> Command:
        return [zelva, "run", HERE / "jobs" / f"{name}.zel", "--", *arguments]

    def python(name: str, *arguments: str) -> Command:
        return [sys.executable, peers / "jobs" / f"{name}.py", *arguments]

    yield Job("start-up", [zelva, "-e", "print 1"], {"Lua 5.4": ["lua5.4", "-e", "print(1)"]})
    yield Job("top-level loop", ours("loop_at_top_level"), {"function": ours("loop_in_function")})
    for name, lines in (("long", 100_000), ("short", 10_000)):
        steps = (f"x{i} = x{i - 1} + {i} % 7 if x{i - 1} > 0 else 1\n" for i in range(1, lines))
        (folder / f"{name}.zel").write_text("x0 = 1\n" + "".join(steps))
    yield Job("100,000 lines", [zelva, "long.zel"], {"10,000 lines": [zelva, "short.zel"]})

    sweep = {"Python sweep": python("race_sweep")}
    yield Job("race_sweep", ours("race_sweep"), sweep, numbers_within(0.02))
    yield Job("race_expected", ours("race_expected"), sweep, not_compared)
    icepool = {"icepool": python("dice_icepool")}
    yield Job("exact dice", ours("dice_icepool"), icepool, numbers_within(1e-12))
    simulated = {"100,000 games": ours("snakes_simulated")}
    yield Job("odds of snakes", ours("snakes_solved"), simulated, numbers_within(0.02))

    run(["cc", "-O2", "-o", "period", HERE / "jobs" / "period.c"], folder)
    yield Job("period", ours("period"), {"C": [folder / "period"]})

    yield Job("snowflake 8", ours("koch", "8"), {"svg-turtle": python("koch", "8")})
    yield Job("snowflake 11", ours("koch", "11"), {"depth 9": ours("koch", "9")})

    run(python("make_csv"), folder)
    engines = {name: python(f"totals_{name}") for name in ("duckdb", "polars", "pandas")}
    yield Job("totals", ours("totals"), engines)
    header, rows = (folder / "names.csv").read_text().split("\n", 1)
    (folder / "tenfold.csv").write_text(f"{header}\n{rows * 10}")
    query = (HERE / "jobs" / "totals.zel").read_text().replace('"names.csv"', '"tenfold.csv"')
    yield Job("totals × 10", [zelva, "-e", query], {"totals": ours("totals")}, not_compared)
    packed = peers.parent / "data" / "names" / "jmena-full.csv.gz"
    if packed.exists():
        (folder / "jmena-full.csv").write_bytes(gzip.decompress(packed.read_bytes()))
        yield Job("load_names", ours("load_names", "jmena-full.csv"))


def report(job: Job, folder: Path, rounds: int) -> None:
    def figures(result: Measured) -> list[str]:
        return [f"{result.seconds * 1000:,.1f}", f"{result.mebibytes:.0f}"]

    results = measure(job, folder, rounds)
    ours = results.pop("Zelva")
    for name, peer in results.items():
        ratios = [f"{ours.seconds / peer.seconds:.3g}", f"{ours.mebibytes / peer.mebibytes:.2f}"]
        row(job.name, *figures(ours), name, *figures(peer), *ratios)
    if not results:
        row(job.name, *figures(ours), *[""] * 5)


def picture_sizes(zelva: Path, peers: Path, folder: Path) -> None:
    sizes = []
    ours: Command = [zelva, HERE / "jobs" / "koch.zel"]
    theirs: Command = [sys.executable, peers / "jobs" / "koch.py", "8"]
    for command in (ours, theirs):
        run(command, folder)
        sizes.append((folder / "koch.svg").stat().st_size)
    print(f"\nThe snowflake's SVG has {sizes[0]:,} bytes, and svg-turtle's has {sizes[1]:,}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path, help="the folder that holds language/ and jobs/")
    parser.add_argument("--only", choices=["language", "jobs"])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--zelva", type=Path, help="a program to time, rather than building one")
    options = parser.parse_args()
    project, peers = HERE.parents[1], options.peers.resolve()
    if not options.zelva:
        run(["cargo", "build", "--release"], project)
    zelva = (options.zelva or project / "target" / "release" / "zelva").resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.only != "jobs":
            language(zelva, peers, folder, options.rounds)
        if options.only != "language":
            head("Job", "ms", "MiB", "Beside", "ms", "MiB", "Time ratio", "Memory ratio")
            for job in jobs(zelva, peers, folder):
                report(job, folder, options.rounds)
            picture_sizes(zelva, peers, folder)


if __name__ == "__main__":
    main()
