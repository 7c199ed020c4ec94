"""The SCORM package: the static site, a script that talks to the course site, and a manifest."""

import io
import zipfile
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from kmeans_core.support.language import tr
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.suspending import check_fits
from kmeans_lab.model.state.links import write_query
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.publish.document import script
from kmeans_lab.publish.scorm.manifest import manifest
from kmeans_lab.publish.site.build import build_site

PAGE = "index.html"


def scorm_package(course: Course) -> bytes:
    """Return the zip file of an activity that lists the course's lessons and reports on them."""
    lessons = course.lessons
    check_fits(lessons)
    title, first_place = "k-means lab", "view=lessons"
    if len(lessons) == 1:
        title, first_place = lessons[0].title, write_query(Settings(lesson=lessons[0].name), only=("lesson",))
    # In the head, so that it runs before the lab's own script looks for a course site.
    names = [lesson.name for lesson in lessons]
    connection = script("scorm/scorm.js", LESSONS=names, FIRST_PLACE=first_place, WORDS=_words())
    files = _site(course)
    files[PAGE] = files[PAGE].replace(b"</title>", b"</title>\n" + connection.encode(), 1)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in {"imsmanifest.xml": manifest(title, PAGE, files), **files}.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that a rebuild changes nothing
            entry.external_attr = 0o100644 << 16  # a file that the web server may read
            opened.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _words() -> dict[str, str]:
    return {
        "dismiss": tr("Dismiss"),
        "kept": tr("Your course site keeps your progress and your best score."),
        "unsaved": tr(
            "Your course site has not saved your latest progress. The lab keeps trying; "
            "check that you are online and still signed in."
        ),
        "outside": tr("Your progress is not being saved. To save it, open this activity from your course site."),
    }


def _site(course: Course) -> dict[str, bytes]:
    """Return the static site's files by their paths, without the hidden ones."""
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):  # its advice is about the folder
        build_site(Path(folder), course)
        paths = sorted(path for path in Path(folder).rglob("[!.]*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
