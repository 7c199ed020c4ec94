import numpy as np


def numbers(table):
    return {
        column.name: [None if np.isnan(value) else value for value in column.numbers.tolist()]
        for column in table.columns
        if column.numbers is not None
    }
