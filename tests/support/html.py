"""Just enough of a DOM to ask what a page shows."""

from dataclasses import dataclass
from html.parser import HTMLParser

_EMPTY = {"input", "link", "meta", "br"}


@dataclass
class Element:
    tag: str
    attributes: dict
    text: str = ""


class Document(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        self.elements.append(Element(tag, dict(attributes)))
        if tag not in _EMPTY:
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self._open.pop().tag == tag

    def handle_data(self, text):
        """What stands around a formula has its text as it is copied, and not its MathML."""
        for element in reversed(self._open):
            element.text += text
            if element.tag == "math":
                break

    def all(self, tag):
        return [element for element in self.elements if element.tag == tag]

    def __getitem__(self, id):
        (element,) = [element for element in self.elements if element.attributes.get("id") == id]
        return element

    def typed(self, id):
        field = self[id]
        return field.text.removeprefix("\n") if field.tag == "textarea" else field.attributes["value"]

    def link(self, text):
        return next(link.attributes["href"] for link in self.all("a") if link.text == text)

    @property
    def text(self):
        return " ".join(self.all("main")[0].text.split())
