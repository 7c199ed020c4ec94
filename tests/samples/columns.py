"""Columns of three known groups, to make tables from."""

import numpy as np

N = 90
GROUPS = np.arange(N) % 3
RANDOM = np.random.default_rng(5)
AGE = (np.array([25, 45, 65])[GROUPS] + RANDOM.normal(0, 2.5, N)).round().astype(int).tolist()
SPEND = (np.array([300, 860, 400])[GROUPS] + RANDOM.normal(0, 45, N)).round().astype(int).tolist()
SKEWED = (np.array([20, 250, 3000])[GROUPS] * RANDOM.lognormal(0, 0.35, N)).round(2).tolist()
CODES = RANDOM.integers(1, 5, N)
ANSWERS = np.array([[2, 1, 5, 4], [4, 5, 2, 1], [1, 4, 1, 5]])[GROUPS] + RANDOM.choice([-1, 0, 0, 0, 0, 1], (N, 4))
RATINGS = {f"Q{at}": column.tolist() for at, column in enumerate(ANSWERS.clip(1, 5).T, 1)}


def text_of(columns):
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def with_cells(values, cells):
    return [cells.get(row, value) for row, value in enumerate(values)]


COLUMNS = {
    "shop": [f"<b>{row}" for row in range(N)],
    "age": with_cells(AGE, {4: -999, 8: -999}),
    "spend": SKEWED,
    "region": CODES,
    "channel": np.array(["web", "store"])[CODES % 2],
}
SHOPS = text_of(COLUMNS).encode()
