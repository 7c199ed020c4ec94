"""Tables in which something real looks like a flaw, or a flaw looks real. Each is drawn several times."""

import json
import shlex

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.cli import main
from kmeans_lab.model import segments as sg
from kmeans_lab.model.segments.preparing.pipeline import OPTIONS
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_presets.tables import read
from tests.model import Page
from tests.model.sending import upload
from tests.samples.columns import text_of
from tests.samples.tables import doubtful_survey

N = 120
GROUPS = np.arange(N) % 3
RARE = (np.arange(N) % 8 == 0) * 1
PATTERNS = np.array([[2, 2, 5], [1, 4, 2], [5, 1, 1], [4, 5, 1], [1, 5, 4], [5, 2, 4]] * 2)


def around(random, means, spread, groups=GROUPS, decimals=0):
    return (np.array(means)[groups] + random.normal(0, spread, len(groups))).round(decimals)


def base(random):
    return {"age": around(random, [25, 45, 65], 2.5), "spend": around(random, [300, 860, 400], 45)}


def ratings(random, count=6):
    return {f"Q{at}": around(random, PATTERNS[at], 0.5).clip(1, 5).astype(int) for at in range(count)}


def overwritten(random, columns, share, values):
    return {
        name: np.where(random.random(N) < share, random.choice(values, N), np.array(own).astype(str))
        for name, own in columns.items()
    }


def tool_columns(random):
    cities = np.array([[34.1, -118.2], [41.9, -73.7], [47.6, -122.3]])[random.integers(3, size=N)]
    north, east = (cities + random.normal(0, 0.2, (N, 2))).round(3).T
    progress, seconds = random.choice([100, 100, 100, 60, 43], N), random.lognormal(5, 0.7, N).round()
    return {"Progress": progress, "Duration": seconds, "LocationLatitude": north, "LocationLongitude": east}


def words(columns, spelling):
    return {name: [spelling.get(value, value) for value in own.tolist()] for name, own in columns.items()}


# Each gives the columns that must be clustered, any that must not, and the groups if they are not GROUPS.
KINDS = {
    "a plan that costs 99": lambda r: (base(r) | {"plan": np.array([10, 25, 99])[GROUPS]}, {}),
    "a flat fee": lambda r: (
        {"fee": np.where(RARE, 2000, r.integers(10, 45, N)), "logins": around(r, [20, 75], 4, RARE)},
        {},
        RARE,
    ),
    "a price in nines": lambda r: (
        {"price": np.where(RARE, 999, r.integers(12, 45, N) * 10), "life": around(r, [12, 24], 1.3, RARE, 1)},
        {},
        RARE,
    ),
    "eight large customers": lambda r: (
        {"spend": around(r, [320, 24000], 60, big := np.arange(1000) // 992), "orders": around(r, [8, 60], 2, big)},
        {},
        big,
    ),
    "a firm named Total": lambda r: (base(r), {"firm": [*(f"Firm {at}x" for at in range(N - 1)), "Total"]}),
    "a group that lacks a column": lambda r: (
        {"a": around(r, [10, 40], 1, RARE), "b": around(r, [9, 2], 1, RARE, 1), "c": np.where(RARE, "", r.random(N))},
        {},
        RARE,
    ),
    "small counts": lambda r: (
        {f"rooms {at}": around(r, PATTERNS[at] + at % 2, 0.5).clip(0) for at in range(5)},
        {},
    ),
    "yes or no": lambda r: (words({name: own > 3 for name, own in ratings(r, 12).items()}, {0: "No", 1: "Yes"}), {}),
    "anchored ratings": lambda r: (words(ratings(r), {1: "1 - Not at all", 5: "5 - Very much"}), {}),
    "oddly named measures": lambda r: (
        {"minutes_on_phone": around(r, [2500, 4500, 6500], 250), "tickets_created": around(r, [33e3, 86e3, 4e4], 4e3)},
        {},
    ),
    "nine-digit amounts": lambda r: (base(r) | {"spend": around(r, [3e8, 8e8, 4e8], 4e7).astype(int)}, {}),
    "row numbers of a larger table": lambda r: (base(r), {"Zeile": r.permutation(200)[:N] + 1}),
    "row numbers of a far larger table": lambda r: (base(r), {"Unnamed: 0.1": r.permutation(9000)[:N]}),
    "a key with a repeat": lambda r: (base(r), {"Customer Key": r.integers(10000, 90000, N)[[5, *range(1, N)]]}),
    "a survey tool's columns": lambda r: (ratings(r), tool_columns(r)),
    "codes and flags": lambda r: (base(r), {"shop": r.integers(1, 5, N), "online": r.choice(["Yes", "No"], N)}),
    "a sensor's code": lambda r: (overwritten(r, base(r) | ratings(r, 3), 0.08, ["-200"]), {}),
    "codes beyond a scale": lambda r: (overwritten(r, ratings(r, 12), 0.07, ["8", "9"]), {}),
    "many blanks": lambda r: (overwritten(r, ratings(r, 12), 0.4, [""]), {}),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_the_default_finds_the_groups(kind, seed):
    wanted, others, groups = (*KINDS[kind](np.random.default_rng(seed)), GROUPS)[:3]
    selection = sg.select(read(text_of(others | wanted)))
    assert selection.dataset.columns == tuple(wanted) and len(selection.rows) >= 0.97 * len(groups)
    assert km.adjusted_rand(sg.cluster(selection).run.labels, groups[selection.rows]) >= 0.85


@pytest.mark.parametrize(
    "footer",
    [
        {"Std dev": lambda own: own.std(ddof=1).round(1), "Median": np.median},
        {"Écart-type": lambda own: own.std(ddof=1).round(2), "Moyenne": lambda own: own.mean().round(2)},
        {"Total": np.sum, "Average": lambda own: own.mean().round(), "Min": np.min, "Max": np.max},
    ],
)
def test_closing_statistics_are_summaries(footer):
    columns = {
        name: [*own, *(of(own) for of in footer.values())] for name, own in base(np.random.default_rng(0)).items()
    }
    selection = sg.select(read(text_of({"name": [*(f"R{at}x" for at in range(N)), *footer], **columns})))
    assert list(selection.set_aside) == list(range(N, N + len(footer)))


ORDINARY = {
    "ratings, sorted": lambda r: np.sort(r.integers(1, 6, (N, 4)), axis=0),
    "opinions at both ends of a scale": lambda r: r.integers(1, 3, (N, 4)) + 7 * (GROUPS[:, None] == 0),
    "counts with thin tails": lambda r: r.poisson(r.gamma(2, 1, (N, 1)), (N, 5)),
    "ages up to 99": lambda r: r.integers(60, 100, (N, 3)),
    "salaries": lambda r: r.integers(30_000, 99_999, (N, 3)),
    "temperatures": lambda r: r.normal(4, 4, (N, 3)).round(),
    "a cap at 100": lambda r: r.normal(90, 12, (N, 3)).round().clip(0, 100),
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_tables_lose_nothing(kind):
    for seed in range(10):
        values = ORDINARY[kind](np.random.default_rng(seed))
        selection = sg.select(read(text_of({f"c{at}": own for at, own in enumerate(values.T)})))
        assert np.array_equal(selection.dataset.points, values)


def blanked(random, values, share):
    return np.where(random.random(values.shape) < share, "", values.astype(str))


CLOUDS = {
    "zeros": lambda r, z: np.maximum(0, np.exp(4 + 0.6 * z + 0.9 * r.normal(size=(len(z), 4))) - 30).round(2),
    "a floor": lambda r, z: np.maximum(0, 0.5 + 0.6 * z + 0.8 * r.normal(size=(len(z), 3))).round(2),
    "small counts": lambda r, z: r.poisson(np.exp(0.4 * z + [-0.5, 0, 0.5, 1])),
    "counts with a long tail": lambda r, z: r.poisson(np.exp(1.5 + 0.6 * z + 0.8 * r.normal(size=(len(z), 3)))),
    "blanks": lambda r, z: blanked(r, (3 + 0.7 * z + r.normal(size=(len(z), 12))).round().clip(1, 5), 0.4),
}


@pytest.mark.parametrize("rows", [300, 3000])
@pytest.mark.parametrize("kind", CLOUDS)
def test_preparing_one_cloud_makes_no_groups(kind, rows):
    random = np.random.default_rng(rows)
    values = CLOUDS[kind](random, random.normal(size=(rows, 1)))
    assert sg.judge(sg.select(read(text_of({f"c{at}": own for at, own in enumerate(values.T)})))).k == 1


def test_a_doubt_that_changes_the_segments_comes_first_with_a_way_to_choose(tmp_path, capsys):
    (file := tmp_path / "in.csv").write_bytes(doubtful_survey())
    main(["run", str(file)])
    question, now, other = capsys.readouterr().out.splitlines()[:3]
    assert question == "In doubt: Should “x”, “y” count beside the questions?" and "3 segments of 40, 40, 40" in now
    upload(page := Page("view=data"), file.read_bytes())
    for line, reading in zip((now, other), page.scene["doubts"][0]["readings"], strict=True):
        main(["run", str(file), "--json", *shlex.split(line.rpartition(": ")[2])])
        result = json.loads(capsys.readouterr().out)
        sizes = f"{result['k']} segments of {np.bincount(result['labels']).max()}"
        assert sizes in line and sizes in reading["gives"] and not result["notes"][0].startswith("In doubt")
        scene = page.send("change", reading["value"])
        assert (scene["doubts"], len(scene["segments"])) == ([], result["k"])


def test_a_doubt_that_changes_nothing_stays_out_of_the_way():
    random = np.random.default_rng(0)
    upload(page := Page("view=data"), text_of(ratings(random, 12) | {"age": random.integers(18, 70, N)}).encode())
    assert page.scene["doubts"] == [] and any(each.confirmation for each in page.session.lab.space.selection.findings)


@pytest.mark.parametrize("seed", range(3))
def test_a_column_of_noise_does_not_cut_each_group_in_two(seed):
    random = np.random.default_rng(seed)
    columns = ratings(random, 12) | {"age": random.integers(18, 70, N)}
    assert sg.judge(sg.select(read(text_of(columns)), list(columns))).suggested == 3


def test_every_option_of_a_step_is_a_flag_and_a_setting(capsys):
    with pytest.raises(SystemExit):
        main(["run", "--help"])
    printed = capsys.readouterr().out
    assert all(option.flag in printed and name in PARAMETERS for name, option in OPTIONS.items())
