import json

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.state.links import read_query, texts_in
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens import new_session


def analysis_of(query):
    lab = Lab()
    lab.settings, notices = read_query(query)
    assert notices == []
    return lab.analysis()


class Page:
    """Stands in for the browser: sends messages to a session and keeps the scene that comes back."""

    def __init__(self, query="", course=BUILT_IN, **options):
        self.scene, self.updates = {}, []
        self.session = new_session(self._receive, Lab(course), **options)
        self.send("open", query, lang=texts_in(query).get("lang", "en"))

    def _receive(self, text):
        self.updates.append(json.loads(text))
        self.scene |= self.updates[-1]

    def send(self, action, value="", **more):
        self.session.post([{"id": len(self.updates), "action": action, "value": value, **more}])
        self.session.work()
        wanted = self.scene.get("wanted")
        if wanted and wanted["start"] == wanted["end"]:  # all of the file has come
            self.send("chunk", **self.scene.pop("wanted"))
        while self.scene.pop("more", False):
            self.send("more", continues=True)
        return self.scene
