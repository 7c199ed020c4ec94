"""Small tables as the bytes of a file."""

import numpy as np


def shoppers(n=90):
    random = np.random.default_rng(n)
    kinds = np.arange(n) % 6 // 2 + (np.arange(n) % 6 == 1)  # three kinds, of unlike sizes
    values = random.normal(size=(n, 3)) + np.array([[20, 5, 9], [40, 25, 9], [20, 45, 30]])[kinds]
    rows = [f"{1001 + at},{'abc'[kinds[at]]},{a:.2f},{b:.2f},{c:.2f}" for at, (a, b, c) in enumerate(values)]
    return "\n".join(["id,kind,age,spend,visits", *rows, "9999,c,NA,NA,1"]).encode()


MARKUP = "<img src=x onerror=alert(1)></title></style>"


def towns(n=40):
    rows = (f"{'Évry' if at == 7 else f'Town {at}'},{at % 2 * 40 + at * 7 % 11},{at * 5 % 13 + 0.5}" for at in range(n))
    return "\n".join(["town,x,y", *rows]).encode()


def doubtful_survey(n=120):
    """Four ratings form three groups. Two other columns, which have nothing to do with them, form two."""
    random = np.random.default_rng(0)
    ratings = np.array([[2, 1, 5, 4], [2, 4, 1, 5], [5, 2, 1, 1]])[np.arange(n) % 3] + random.normal(0, 0.5, (n, 4))
    others = 30 * (np.arange(n)[:, None] % 2) + random.normal(size=(n, 2))
    rows = np.column_stack([ratings.round().clip(1, 5), others.round(1)])
    return "\n".join(["Q1,Q2,Q3,Q4,x,y", *(",".join(f"{value:g}" for value in row) for row in rows)]).encode()
