"""Column names that take two rows, and the missing name above row names."""

from itertools import zip_longest

from kmeans_presets.tables.cells import is_missing, is_text
from kmeans_presets.tables.layout.number_columns import NumberColumns


def names_groups(above: list[str], names: list[str], numeric: NumberColumns) -> bool:
    """Return whether the row above the names tells apart those that are repeated, or fills in those that are blank."""
    is_title = not any(map(str.strip, above[1:]))
    return not is_title and not numeric.are_named_by(names) and numeric.are_named_by(joined(above, names, numeric))


def joined(upper: list[str], lower: list[str], numeric: NumberColumns) -> list[str]:
    """Return two rows of names as one: “Sales 2024” under a group of columns, and “height (cm)” under a full name."""
    names, group, is_full = list[str](), "", numeric.are_named_by(upper)
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above.strip() or ("" if is_full or not names[1:] else group)
        if is_missing(below) or below == above:
            names.append(above)
        else:
            names.append(f"{group} ({below.strip(' ()[]')})" if is_full and group else f"{group} {below}".strip())
    return names


def has_row_names(rows: list[list[str]], separator: str | None) -> bool:
    """Return whether the rows begin with names, as R writes them: distinct words or numbers, with no heading.

    Between commas the numbers must be in order, since decimal commas also give a row more cells than names.
    """
    names = [cells[0] for cells in rows]
    are_numbers = all(map(str.isdecimal, names)) and (separator != "comma" or names == sorted(names, key=float))
    usable = are_numbers or all(map(is_text, names))
    return usable and len(set(names)) == len(names) and any(cells[-1].strip() for cells in rows)
