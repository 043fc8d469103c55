#!/usr/bin/env python3
"""Time Zelva beside its peers, check that their outputs agree, and print the ratios as Markdown.

Runs are interleaved and the fastest of each counts, as single runs vary widely.
It needs Cargo and GNU time. The peers are lua5.4, luajit, a C compiler, the Python that runs this,
and svg-turtle, icepool, duckdb, polars and pandas in it. Those that are missing are left out.
"""

import argparse
import gzip
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
Command = Sequence[str | Path]
Agreement = Callable[[str, str], bool]
TIME = "/usr/bin/time"
LUA = "Lua 5.4"
INTERPRETERS: dict[str, tuple[Command, str]] = {
    LUA: (["lua5.4"], ".lua"),
    "LuaJIT -joff": (["luajit", "-joff"], ".lua"),
    "LuaJIT": (["luajit"], ".lua"),
    "CPython": ([sys.executable], ".py"),
}
PROGRAMS = {"C": "cc"} | {name: command[0] for name, (command, _) in INTERPRETERS.items()}
PACKAGES = ["svg-turtle", "icepool", "duckdb", "polars", "pandas"]
MISSING = [name for name, program in PROGRAMS.items() if not shutil.which(program)]
MISSING += [name for name in PACKAGES if not find_spec(name.replace("-", "_"))]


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
    prepare: Callable[[], object] = lambda: None


def numbers_within(share: float) -> Agreement:
    """For outputs that come from simulations, or are rounded in different ways."""

    def agree(ours: str, theirs: str) -> bool:
        a, b = (re.findall(r"\d[\d.e-]*", output) for output in (ours, theirs))
        pairs = zip(map(float, a), map(float, b), strict=False)
        return len(a) == len(b) > 0 and all(math.isclose(x, y, rel_tol=share) for x, y in pairs)

    return agree


def same_chance(ours: str, theirs: str) -> bool:
    """For outputs that begin with a chance, and go on in their own ways."""
    return numbers_within(1e-8)(ours.split()[0], theirs.split()[0])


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
    job.prepare()
    peers = {name: command for name, command in job.peers.items() if name not in MISSING}
    commands, results = {"Zelva": job.ours, **peers}, {}
    for name, command in commands.items():
        output = run([TIME, "-f", "%M", "-o", "peak", *command], folder)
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


def beside_twins(zelva: Path, program: Path, peers: Sequence[str]) -> Job:
    """A program's twins in other languages have its name and its folder."""
    twins: dict[str, Command] = {
        name: [*command, program.with_suffix(ending)]
        for name, (command, ending) in INTERPRETERS.items()
        if name in peers
    }
    return Job(program.stem, [zelva, program], twins)


def programs(zelva: Path, table: str, peers: Sequence[str]) -> list[Job]:
    return [beside_twins(zelva, program, peers) for program in sorted((HERE / table).glob("*.zel"))]


def shares_of_lua(table: list[Job], folder: Path, rounds: int) -> None:
    if LUA in MISSING:
        print(f"\nThis table is left out, as its times are shares of {LUA}'s.")
        return
    names = ["Zelva", *(name for name in table[0].peers if name not in [LUA, *MISSING])]
    head("Program", f"{LUA}, ms", *names, "Zelva, MiB", f"{LUA}, MiB")
    ratios = []
    for job in table:
        results = measure(job, folder, rounds)
        lua = results[LUA]
        ratios.append([results[name].seconds / lua.seconds for name in names])
        memory = [f"{result.mebibytes:.0f}" for result in (results["Zelva"], lua)]
        row(job.name, f"{lua.seconds * 1000:.0f}", *(f"{r:.2f}" for r in ratios[-1]), *memory)
    means = [statistics.geometric_mean(column) for column in zip(*ratios, strict=True)]
    row("**geometric mean**", "", *(f"**{mean:.2f}**" for mean in means), "", "")


def jobs(zelva: Path, folder: Path, names_file: Path | None) -> Iterator[Job]:
    def ours(name: str, *arguments: str | Path) -> Command:
        return [zelva, "run", HERE / "jobs" / f"{name}.zel", "--", *arguments]

    def python(name: str, *arguments: str) -> Command:
        return [sys.executable, HERE / "jobs" / f"{name}.py", *arguments]

    def compile_c(name: str) -> None:
        if "C" not in MISSING:
            run(["cc", "-O2", "-o", name, HERE / "jobs" / f"{name}.c", "-lm"], folder)

    def write_scripts() -> None:
        for name, lines in (("long", 100_000), ("short", 10_000)):
            steps = (f"x{i} = x{i - 1} + {i} % 7 if x{i - 1} > 0 else 1\n" for i in range(1, lines))
            (folder / f"{name}.zel").write_text("x0 = 1\n" + "".join(steps))

    def write_csv() -> None:
        if not (folder / "names.csv").exists():
            run(python("make_csv"), folder)

    def write_tenfold_csv() -> None:
        write_csv()
        header, rows = (folder / "names.csv").read_text().split("\n", 1)
        (folder / "tenfold.csv").write_text(f"{header}\n{rows * 10}")

    def unpack(file: Path) -> None:
        unpacked = gzip.decompress if file.suffix == ".gz" else bytes
        (folder / "jmena-full.csv").write_bytes(unpacked(file.read_bytes()))

    yield Job("start-up", [zelva, "-e", "print 1"], {LUA: ["lua5.4", "-e", "print(1)"]})
    yield Job("top-level loop", ours("loop_at_top_level"), {"function": ours("loop_in_function")})
    short: dict[str, Command] = {"10,000 lines": [zelva, "short.zel"]}
    yield Job("100,000 lines", [zelva, "long.zel"], short, prepare=write_scripts)
    yield beside_twins(zelva, HERE / "jobs" / "shared_trees.zel", [LUA, "CPython"])

    sweep = {"Python sweep": python("race_sweep")}
    yield Job("race_sweep", ours("race_sweep"), sweep, numbers_within(0.02))
    yield Job("race_expected", ours("race_expected"), sweep, not_compared)
    icepool = {"icepool": python("dice_icepool")}
    yield Job("exact dice", ours("dice_icepool"), icepool, numbers_within(1e-12))
    simulated = {"100,000 games": ours("snakes_simulated")}
    yield Job("odds of snakes", ours("snakes_solved"), simulated, numbers_within(0.02))

    for name, agree in (("period", str.__eq__), ("pig", same_chance)):
        yield Job(name, ours(name), {"C": [folder / name]}, agree, partial(compile_c, name))

    yield Job("snowflake 8", ours("koch", "8"), {"svg-turtle": python("koch", "8")})
    yield Job("snowflake 11", ours("koch", "11"), {"depth 9": ours("koch", "9")})

    engines = {name: python(f"totals_{name}") for name in ("duckdb", "polars", "pandas")}
    yield Job("totals", ours("totals"), engines, prepare=write_csv)
    query = (HERE / "jobs" / "totals.zel").read_text().replace('"names.csv"', '"tenfold.csv"')
    once = {"totals": ours("totals")}
    yield Job("totals × 10", [zelva, "-e", query], once, not_compared, write_tenfold_csv)
    if names_file:
        yield Job("load_names", ours("load_names"), prepare=partial(unpack, names_file))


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


def picture_sizes(job: Job, folder: Path) -> None:
    sizes = []
    for command in (job.ours, job.peers["svg-turtle"]):
        run(command, folder)
        sizes.append((folder / "koch.svg").stat().st_size)
    print(f"\nThe snowflake's SVG has {sizes[0]:,} bytes, and svg-turtle's has {sizes[1]:,}.")


def job_ratios(table: list[Job], folder: Path, rounds: int) -> None:
    head("Job", "ms", "MiB", "Beside", "ms", "MiB", "Time ratio", "Memory ratio")
    for job in table:
        report(job, folder, rounds)
    for job in table:
        if "svg-turtle" in job.peers and "svg-turtle" not in MISSING:
            picture_sizes(job, folder)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="only the rows whose names begin with one of these")
    parser.add_argument("--only", choices=["language", "coursework", "jobs"], help="one table")
    parser.add_argument("--rounds", type=int, default=5, help="the least number of timed runs")
    parser.add_argument("--zelva", type=Path, help="a program to time, rather than building one")
    parser.add_argument("--names", type=Path, help="for load_names: jmena-full.csv, or its .gz")
    options = parser.parse_intermixed_args()
    for file in (options.zelva, options.names, Path(TIME)):
        if file and not file.is_file():
            parser.error(f"there is no file {file}")
    return options


def main() -> None:
    options, project = read_options(), HERE.parents[1]
    target = project / os.environ.get("CARGO_TARGET_DIR", "target")
    zelva = (options.zelva or target / "release" / "zelva").resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tables = {
            "language": ("The ten programs", programs(zelva, "language", list(INTERPRETERS))),
            "coursework": ("Coursework", programs(zelva, "coursework", [LUA])),
            "jobs": ("Jobs", list(jobs(zelva, folder, options.names))),
        }
        if options.only:
            tables = {options.only: tables[options.only]}
        known = [job.name for _, table in tables.values() for job in table]
        for start in options.rows:
            if not any(name.startswith(start) for name in known):
                sys.exit(f"No row begins with {start}. The rows are: {'; '.join(known)}.")
        if not options.zelva:
            run(["cargo", "build", "--release"], project)
        if MISSING:
            print(f"Not installed, and so left out: {', '.join(MISSING)}.")
        for key, (title, table) in tables.items():
            chosen = [job for job in table if job.name.startswith(tuple(options.rows) or "")]
            if chosen:
                print(f"\n## {title}")
                (job_ratios if key == "jobs" else shares_of_lua)(chosen, folder, options.rounds)


if __name__ == "__main__":
    main()
