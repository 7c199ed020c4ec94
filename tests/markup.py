"""Reads from the page's HTML which keys of the scene it shows."""

from html.parser import HTMLParser

VOID = {"input", "br", "img", "meta", "link"}


class Markup(HTMLParser):
    """A key is a path: the lists that it lies in, and then its name. `bindings` says what each key sets."""

    def __init__(self, html):
        super().__init__()
        self.bindings, self.elements, self.script, self._open = set(), [], "", []
        self.feed(html)

    @property
    def keys(self):
        return {key for key, _ in self.bindings}

    def named(self, *attributes):
        return {element[name] for element in self.elements for name in attributes if name in element}

    def handle_starttag(self, tag, attributes):
        element, lists = dict(attributes), tuple(each for _, each in self._open if each)
        self.elements.append(element)
        pairs = [(kind, element.get(f"data-{kind}", "").lstrip("!")) for kind in ("text", "rich", "show", "each")]
        pairs += [pair.split(":") for pair in element.get("data-attr", "").split()]
        self.bindings |= {((*lists, name), target) for target, name in pairs if name}
        if tag not in VOID:
            self._open.append((tag, element.get("data-each")))

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self._open.pop()[0] == tag

    def handle_data(self, text):
        if self._open and self._open[-1][0] == "script" and self.elements[-1].get("type") == "module":
            self.script += text
