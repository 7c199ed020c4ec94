"""The site's notice, and its sentences. status.js fills in their values."""

from markupsafe import Markup

from kmeans_core.support.language import tr


def notice() -> str:
    return Markup(
        '<p id="starting" class="notice" role="status" hidden><span></span><span aria-hidden="true"></span>'
        '<progress aria-label="{}" value="0"></progress></p>'
    ).format(tr("Loading"))


def words() -> dict[str, str]:
    return {
        "noPython": tr("Python could not be loaded. Reload the page to try again."),
        "licenses": tr("Licenses and credits"),
        "noServer": tr(
            "This site needs a web server, such as “python -m http.server” in its folder. For a page "
            "that opens from a file, use “kmeans-lab export”."
        ),
        "sandbox": tr("This frame’s sandbox must include allow-same-origin."),
        "stopped": tr("Python stopped in this browser ({cause}). Reload the page to try again."),
        "loading": tr("Loading Python…"),
        "starting": tr("Starting Python…"),
        "data": tr("Your data will open once Python is ready."),
        "answer": tr("Your answer will be checked once Python is ready."),
        "other": tr("What you did will take effect once Python is ready."),
        "noPart": tr("A part of the lab could not be downloaded. Check your connection, and try again."),
        "more": tr("Loading more of the lab…"),
        "file": tr("“{file}” will open once Python is ready."),
        "progress": tr("{loaded} of {total} MB"),
    }
