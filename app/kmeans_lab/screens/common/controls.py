"""The controls' values and limits, the link, and any notices."""

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.model.state.vocabulary import COMMON_SEEDINGS, DETAILS, LESSONS, PANELS, PICTURE, TABLE, TABS, VIEWS
from kmeans_lab.model.visit.address import address, has_unsaved_work, not_in_link, unshared
from kmeans_lab.model.visit.hiding import hidden_pieces
from kmeans_lab.screens.common.picks import start_text
from kmeans_presets.catalog import CATALOG, MAIN_SETS


@part(Turn.CONTROLS)
def controls(analysis: Analysis) -> Scene:
    now, settings, space = analysis.snapshot, analysis.settings, analysis.space
    preset = CATALOG.get(settings.set)
    values = {name: value for name in PARAMETERS if isinstance(value := getattr(settings, name), int | str)}
    values |= {"n": space.n, "k": min(settings.k, analysis.k_max), "scale": space.scaled}
    # What the lab has to work out is left to `picks`, so that the controls answer at once.
    values = {
        name: value for name, value in values.items() if not {"k": settings.auto, "start": settings.best}.get(name)
    }
    return {
        **{f"setting.{name}": value for name, value in values.items()},
        **{f"view.{name}": settings.view == name for name in VIEWS},
        **{f"nav.{name}": (LESSONS if settings.lesson else settings.view) == name for name in VIEWS},
        **{f"panel.{name}": settings.panel == name for name in PANELS},
        **{f"tab.{name}": settings.tab == name for name in TABS},
        **{f"detail.{name}": settings.detail == name for name in DETAILS},
        "link": address(now),
        "hidden": hidden_pieces(now),
        "lesson.on": bool(settings.lesson),
        "contents.on": settings.view == LESSONS and not settings.lesson,
        "link.lacks": not_in_link(settings),
        "link.unshared": unshared(now),
        "unsaved": has_unsaved_work(now),
        "notices": [{"text": text} for text in now.notices],
        "no_points": not space.n,
        "set.title": space.title,
        "beside.on": settings.beside != "none" and space.n > 0,
        "beside.is_plain": settings.beside in ("truth", "scaling") and space.n > 0,
        "silhouettes.on": settings.view == "choose" and space.n > 0,
        "spoken.verdict": "",
        "set.is_other": settings.set not in (TABLE, *MAIN_SETS),
        "set.is_fixed": not (preset and preset.draw),
        "set.next_sample": f"sample={settings.sample + 1}",
        "seedings.unfolded": settings.seeding not in COMMON_SEEDINGS or settings.embed or bool(settings.lesson),
        "k.max": analysis.k_max,
        "k.capped": _why_capped(analysis) if 0 < space.largest_k < settings.kmax else "",
        **({} if settings.best else {"start.text": start_text(analysis)}),
        "table.title": now.table.title if now.table else "",
        "set.is_table": settings.set == TABLE,
        "axes.on": space.d > 2,
    }


def _why_capped(analysis: Analysis) -> str:
    if analysis.settings.view == PICTURE:
        return tr("k stops at {k}, the number of distinct colors.", k=analysis.space.largest_k)
    return tr("k stops at {k}, the number of distinct points.", k=analysis.space.largest_k)
