"""Names of recorded scenes: the pack's name, a slash, and the start and step."""

from kmeans_lab.model.state.settings import Settings

AXES = ("set", "seeding", "k", "start", "step")  # a link is followed in this order, since each may reset later ones


def scene_name(settings: Settings, **instead: str) -> str:
    values = {name: "" if (value := getattr(settings, name)) is None else value for name in AXES}
    return "{set},{seeding},{k}/{start},{step}".format_map(values | instead)


def pack_name(settings: Settings) -> str:
    return scene_name(settings).partition("/")[0]


def patterns(settings: Settings) -> dict[str, str]:
    """Return, for each setting in AXES, the name of the scene after it changes, with * for its new value."""

    def outdated(axis: str) -> dict[str, str]:
        return {name: "" for name in AXES if axis in settings.declarations()[name].outdated_by}

    return {axis: scene_name(settings, **outdated(axis), **{axis: "*"}) for axis in AXES}
