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


def credit_cards(n=8950):
    """An identifier and 17 columns: skewed amounts with many zeros, how often each occurs, counts, and a few gaps."""
    random = np.random.default_rng(0)
    habits = np.array([[0.9, 0.05, 0.1], [0.05, 0.9, 0.1], [0.03, 0.03, 0.97], [0.9, 0.9, 0.05], [0.7, 0.7, 0.9]])
    uses = random.random((n, 3)) < habits[random.choice(5, n, p=[0.17, 0.22, 0.25, 0.22, 0.14])]
    months = uses * random.integers(1, 13, (n, 3))
    oneoff, installments, cash = (months * random.lognormal(4.3, 1, (n, 3))).T
    balance = random.lognormal(5.5 + 1.8 * uses[:, 2], 1.1)
    columns = {
        "BALANCE": balance,
        "BALANCE_FREQUENCY": np.minimum(random.integers(1, 40, n), 11) / 11,
        "PURCHASES": oneoff + installments,
        "ONEOFF_PURCHASES": oneoff,
        "INSTALLMENTS_PURCHASES": installments,
        "CASH_ADVANCE": cash,
        "PURCHASES_FREQUENCY": months[:, :2].max(axis=1) / 12,
        "ONEOFF_PURCHASES_FREQUENCY": months[:, 0] / 12,
        "PURCHASES_INSTALLMENTS_FREQUENCY": months[:, 1] / 12,
        "CASH_ADVANCE_FREQUENCY": months[:, 2] / 12,
        "CASH_ADVANCE_TRX": months[:, 2] + random.poisson(months[:, 2] / 2),
        "PURCHASES_TRX": months[:, :2].sum(axis=1) + random.poisson((oneoff + installments) / 150),
        "CREDIT_LIMIT": 500 * np.ceil(random.lognormal(1.8, 0.8, n)),
        "PAYMENTS": (200 + oneoff + installments + cash) * random.lognormal(0, 0.6, n),
        "MINIMUM_PAYMENTS": np.where(random.random(n) < 0.035, np.nan, balance * random.lognormal(-1, 0.6, n)),
        "PRC_FULL_PAYMENT": (random.random(n) < 0.5 - 0.35 * uses[:, 2]) * random.integers(1, 13, n) / 12,
        "TENURE": np.minimum(random.integers(6, 46, n), 12),
    }
    cells = np.column_stack([*columns.values()]).round(3)
    rows = (",".join([f"C{10001 + at}", *(f"{value:g}" for value in row)]) for at, row in enumerate(cells))
    return "\n".join([",".join(["CUST_ID", *columns]), *rows]).replace("nan", "").encode()
