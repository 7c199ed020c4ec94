"""The invitation on the projector: a QR code, and the address and code to type."""

from functools import lru_cache
from urllib.parse import urlsplit

from kmeans_core.support.language import tr, translatable
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.visit.address import in_language
from kmeans_lab.screens.lecture.class_rounds import points_query
from kmeans_lab.screens.lecture.room import Attendance, Presenter
from kmeans_lab.screens.lecture.room_codes import grouped

LONGEST_LINK = 600  # a denser QR code cannot be scanned across a hall
QUIET_ZONE = 4  # modules of white around the code

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_NEEDS_BROKER = translatable(
    "This server runs several workers, which would split the class. Start it with --broker redis://HOST, "
    "or with --workers 1."
)
_NO_SERVER = translatable(
    "Each phone gets a start of its own. There is no tally, because this site has no server to collect the results: "
    "ask for a show of hands."
)
_NO_POINTS = translatable("Without a server, the QR code must hold the points. Choose a built-in point set in Explore.")
_LOCAL = translatable(
    "Phones cannot reach this address. Start the lab with --address 0.0.0.0, and open it by this computer’s "
    "network address."
)


@part(Turn.TEXT, lambda analysis: bool(analysis.snapshot.attendance and analysis.snapshot.attendance.address))
def class_invitation(analysis: Analysis) -> Scene:
    attendance: Attendance = analysis.snapshot.attendance
    address, presenter = attendance.address, attendance.member
    link, code, note = "", "", ""
    if isinstance(presenter, Presenter):
        link, code = f"{address}?join={presenter.code}", grouped(presenter.code)
        note = _LOCAL if urlsplit(address).hostname in _THIS_MACHINE else ""
    elif attendance.hub:
        note = _NEEDS_BROKER if attendance.hub.needs_broker else ""
    elif (query := points_query(analysis)) and len(address + query) <= LONGEST_LINK:
        link, note = f"{address}?{query}&seeding={analysis.settings.seeding.replace('+', '%2B')}&join=any", _NO_SERVER
    else:
        note = _NO_POINTS
    link = link and link + in_language()
    size, path = qr_code(link) if link else (0, "")
    return {
        "invite.link": link,
        "invite.box": f"0 0 {size} {size}",
        "invite.path": path,
        "invite.address": f"{address.removeprefix('https://')}join",
        "invite.code": code,
        "invite.note": tr(note),
    }


@lru_cache(maxsize=100)
def qr_code(link: str) -> tuple[int, str]:
    """Return the width of the link's QR code in modules, and its dark modules as an SVG path."""
    import segno  # only a presenter needs it

    rows = list(segno.make_qr(link, error="m").matrix_iter(border=QUIET_ZONE))
    return len(rows), "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
