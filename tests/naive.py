"""Lloyd's algorithm in exact fractions and plain loops: slow, and plainly right."""

from fractions import Fraction


def distance(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def nearest(point, centers):
    distances = [distance(point, center) for center in centers]
    tied = min(distances) * (1 + Fraction(1, 10**12))
    return next(j for j, value in enumerate(distances) if value <= tied)


def lloyd(points, centers):
    """Return labels, centers, WCSS and the number of moves."""
    points = [[Fraction(float(x)) for x in point] for point in points]
    centers = [[Fraction(float(x)) for x in center] for center in centers]
    labels, moves = None, 0
    while True:
        assigned = [nearest(point, centers) for point in points]
        if assigned == labels:
            wcss = sum(distance(point, centers[j]) for point, j in zip(points, labels, strict=True))
            return labels, [[float(x) for x in center] for center in centers], float(wcss), moves
        labels, moves = assigned, moves + 1
        for j in set(labels):
            members = [point for point, label in zip(points, labels, strict=True) if label == j]
            centers[j] = [sum(column) / len(members) for column in zip(*members, strict=True)]
        errors = [distance(point, centers[j]) for point, j in zip(points, labels, strict=True)]
        for j in sorted(set(range(len(centers))) - set(labels)):
            centers[j] = points[errors.index(max(errors))]
            errors = [min(error, distance(point, centers[j])) for error, point in zip(errors, points, strict=True)]
