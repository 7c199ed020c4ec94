"""`kmeans-lab run` as a whole process, against the script that one would otherwise write; and reading alone."""

import csv
import io
import json
import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.harness import Cost, Row, side_by_side, whole_process
from kmeans_lab.model.segments.export import marked_table
from kmeans_presets.tables import read

OURS = "import sys; from kmeans_lab.cli import main; sys.exit(main())"
THEIRS = """
import json, sys
import pandas as pd
from sklearn.cluster import KMeans
table = pd.read_csv(sys.argv[1]).select_dtypes("number").dropna()
model = KMeans(5, n_init=24, random_state=0).fit((table - table.mean()) / table.std())
print(json.dumps({"wcss": model.inertia_, "labels": model.labels_.tolist()}))
"""
ROUNDS = 7


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield _race(folder, 200, 4, "groups", 6)
        yield _race(folder, 100_000, 8, "groups", 6)
        yield _race(folder, 100_000, 8, "overlapping groups", 2)
        yield _race(folder, 700_000, 5, "groups", 6, word=True, rounds=3)
        yield _race(folder, 700_000, 5, "overlapping groups", 2, word=True, rounds=3)
        quarter, whole = (
            _ours(write_table(folder, n, 4, 6, seed=0), "--out", str(folder / "out.csv")) for n in (250_000, 1_000_000)
        )
        work = "run --out, 1,000,000 × 4, k = 5"
        yield Row(work, whole.milliseconds)
        yield Row(f"{work}: peak memory", whole.megabytes, "MB", under=1000)
        yield Row(
            f"{work}: time over that of 250,000 rows", whole.milliseconds / quarter.milliseconds, "times", under=5
        )
    yield from _reading()  # last, since a child's peak memory starts from this process's


def _reading() -> Iterator[Row]:
    """From bytes in memory. pandas keeps no cell's text, which the export needs."""
    random = np.random.default_rng(0)
    tall = pd.DataFrame(random.normal(50, 30, (700_000, 5)).round(3), columns=list("abcde"))
    tall["region"] = random.choice(["north", "south", "east", "west"], len(tall))
    wide = pd.DataFrame(random.normal(8, 2, (200, 20_000)).round(2)).add_prefix("gene ")
    yield _read_race("700,000 rows of five numbers and a word", tall, times=0.33)
    yield _read_race("the same with gaps", tall.mask(random.random(tall.shape) < 0.02))
    yield _read_race("200 × 20,000", wide)
    yield from _reading_as_saved(tall[:200_000], random)
    yield from _exponents(tall[:200_000])
    yield from _workbooks(tall)


def _exponents(frame: pd.DataFrame) -> Iterator[Row]:
    """A table with one exponent in every hundredth row, against the same table without."""
    odd = frame.copy()
    odd.iloc[::100, :5] = -1.5e-7
    files = [each.to_csv(index=False).encode() for each in (odd, frame)]
    tables, marks = list(map(read, files)), ["a"] * len(frame)
    for work, contenders in {
        "read": [lambda _, file=file: read(file) for file in files],
        "export": [lambda _, table=table: marked_table(table, marks) for table in tables],
    }.items():
        ours, plain = side_by_side(*contenders)
        yield Row(f"{work} 200,000 rows, one in 100 with exponents", ours, peer="with none", theirs=plain)


def _workbooks(frame: pd.DataFrame) -> Iterator[Row]:
    for kind, height, engine in ((".xlsx", 100_000, "xlsxwriter"), (".ods", 15_000, "odf")):
        frame[:height].to_excel(book := io.BytesIO(), index=False, engine=engine)
        yield _workbook_race(f"a {height:,} × 6 {kind}", book.getvalue(), frame.a[:height])
    with pd.ExcelWriter(book := io.BytesIO(), "xlsxwriter") as writer:
        frame[:100_000].to_excel(writer, index=False)
        sheet = writer.sheets["Sheet1"]
        sheet.set_column("B:B", None, writer.book.add_format({"num_format": "0.0%"}))
        sheet.set_column("C:C", None, writer.book.add_format({"num_format": "yyyy-mm-dd hh:mm"}))
    yield _workbook_race("the .xlsx with a column of percentages and one of dates", book.getvalue(), frame.a[:100_000])


def _workbook_race(kind: str, data: bytes, first_column: pd.Series) -> Row:
    np.testing.assert_array_equal(read(data).columns[0].numbers, first_column)
    ours, theirs = side_by_side(lambda _: read(data), lambda _: pd.read_excel(io.BytesIO(data), engine="calamine"))
    return Row(f"read {kind}", ours, peer="pandas + calamine", theirs=theirs, times=0.5)


def _reading_as_saved(frame: pd.DataFrame, random: np.random.Generator) -> Iterator[Row]:
    """The same kind of table in the forms that people bring."""
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(10**8, size=len(frame)), "s")
    names = random.integers(ord("a"), ord("z"), (len(frame), 12), np.uint8).view("S12").ravel().astype(str)
    remarks = np.where(random.random(len(frame)) < 0.01, 'said "no",\nand left', "fine")
    yield _read_race("200,000 rows, quoted and with CRLF", frame, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n")
    yield _read_race("the same with semicolons and decimal commas", frame, sep=";", decimal=",")
    for kind, column in {
        "dates": days.astype(str),
        "money, as in $1,234.50": [f"${abs(value) * 100:,.2f}" for value in frame.a],
        "a name for each row": names,
        "remarks of two lines": remarks,
    }.items():
        yield _read_race(f"the same with {kind}", frame.assign(more=column))
    yield _read_race(
        "200,000 × 5 with all 17 digits", pd.DataFrame(random.normal(size=(len(frame), 5))).add_prefix("x")
    )


def _read_race(kind: str, frame: pd.DataFrame, times: float | None = None, **saving: Any) -> Row:
    data = frame.to_csv(index=False, **saving).encode()
    marks = {option: saving[option] for option in ("sep", "decimal") if option in saving}
    np.testing.assert_array_equal(read(data).columns[0].numbers, frame.iloc[:, 0])
    ours, theirs = side_by_side(lambda _: read(data), lambda _: pd.read_csv(io.BytesIO(data), **marks))
    return Row(f"read {kind}", ours, peer="pandas", theirs=theirs, times=times)


def _race(folder: Path, n: int, d: int, kind: str, apart: float, word: bool = False, rounds: int = ROUNDS) -> Row:
    files = [write_table(folder, n, d, apart, seed, word) for seed in range(rounds)]
    costs: list[Cost] = []
    ours, theirs = side_by_side(
        lambda number: costs.append(_ours(files[number])),
        lambda number: costs.append(whole_process([sys.executable, "-c", THEIRS, str(files[number])])),
        rounds=rounds,
    )
    found = [json.loads(cost.output)["wcss"] for cost in costs]
    for our_wcss, their_wcss in zip(found[::2], found[1::2], strict=True):
        if not (our_wcss < their_wcss or math.isclose(our_wcss, their_wcss, rel_tol=1e-4)):
            raise AssertionError(f"a worse answer: WCSS {our_wcss} against {their_wcss}")
    size = f"{n:,} × {d}{' and a word' * word}"
    return Row(f"run, {size}, k = 5, {kind}", ours, peer="pandas + scikit-learn", theirs=theirs, times=2)


def _ours(file: Path, *more: str) -> Cost:
    return whole_process([sys.executable, "-c", OURS, "run", str(file), "-k", "5", "--json", *more])


def write_table(folder: Path, n: int, d: int, apart: float, seed: int, word: bool = False) -> Path:
    """Five round groups of unit spread, with centers up to `apart` from the origin in each column."""
    random = np.random.default_rng(seed)
    points = random.uniform(-apart, apart, (5, d))[random.integers(5, size=n)] + random.normal(size=(n, d))
    file = folder / f"{seed}.csv"
    header, pattern = ",".join(f"x{column}" for column in range(d)), ",".join(["%.4f"] * d)
    if word:
        points = np.column_stack([points, random.integers(4, size=n)])
        header, pattern = f"{header},region", f"{pattern},region_%d"
    np.savetxt(file, points, pattern, header=header, comments="")
    return file
