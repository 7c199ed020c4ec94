"""An assignment as files. The templates escape whatever they are given, HTML in XML included."""

import io
import re
import zipfile
from hashlib import sha256
from pathlib import Path

from kmeans_lab.homework.assignment import Assignment
from kmeans_lab.homework.graph_paper import graph_paper
from kmeans_lab.model.segments.export import as_csv, inert
from kmeans_lab.templating import environment

_TEMPLATES = Path(__file__).with_name("templates")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def files_of(assignment: Assignment) -> dict[str, bytes]:
    return {
        "moodle.xml": _render("moodle.xml", assignment),
        "qti.zip": _qti(assignment),
        "homework.html": _render("homework.html", assignment, graph_paper=graph_paper),
        "key.csv": _key(assignment),
    }


def _render(template: str, assignment: Assignment, **more: object) -> bytes:
    text = environment([_TEMPLATES]).get_template(template).render(assignment=assignment, **more)
    return _NOT_IN_XML.sub("", text).encode()


def _qti(assignment: Assignment) -> bytes:
    # Canvas may replace what it has under the same identifier, so another assignment must have another.
    name = f"kmeans{sha256(repr(assignment.exercises).encode()).hexdigest()[:16]}"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        for path, template in {"imsmanifest.xml": "imsmanifest.xml", f"{name}/{name}.xml": "qti.xml"}.items():
            package.writestr(zipfile.ZipInfo(path), _render(template, assignment, name=name), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _key(assignment: Assignment) -> bytes:
    rows = []
    for variant in range(1, assignment.variants + 1):
        for exercise in assignment.exercises:
            problem = exercise.variant(variant)
            letter = next((choice.letter for choice in problem.choices if choice.is_right), "")
            question = f"{exercise.number}. {exercise.title}"
            rows.append([str(variant), question, problem.link, inert(problem.answer), problem.tolerance, letter])
    return as_csv(["variant", "question", "link", "answer", "tolerance", "letter"], rows, ",")
