"""Small tables as the bytes of a file."""

import numpy as np


def shoppers(n=90):
    random = np.random.default_rng(n)
    kinds = np.arange(n) % 6 // 2 + (np.arange(n) % 6 == 1)  # three kinds, of unlike sizes
    values = random.normal(size=(n, 3)) + np.array([[20, 5, 9], [40, 25, 9], [20, 45, 30]])[kinds]
    rows = [f"{1001 + at},{'abc'[kinds[at]]},{a:.2f},{b:.2f},{c:.2f}" for at, (a, b, c) in enumerate(values)]
    return "\n".join(["id,kind,age,spend,visits", *rows, "9999,c,NA,1,1"]).encode()


MARKUP = "<img src=x onerror=alert(1)></title></style>"


def towns(n=40):
    rows = (f"{'Évry' if at == 7 else f'Town {at}'},{at % 2 * 40 + at * 7 % 11},{at * 5 % 13 + 0.5}" for at in range(n))
    return "\n".join(["town,x,y", *rows]).encode()
