"""A picture's shapes, and their SVG.

Colours are plain attributes, which every program draws. Each shape also has a class, by which
a page's style sheet recolours it in the dark theme.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape

from permcalc.errors import PermcalcError, shorten

INKS = ("#0b57c2", "#c2410c", "#14793f", "#8e2fb5", "#8a6a00", "#c0175d")
_FONT = "STIX Two Math, Cambria Math, Latin Modern Math, Times New Roman, serif"


def _as_xml(text: str) -> str:
    """XML has no escape for most control characters, so they are given by their codes."""
    return escape(shorten(text, len(text)))


@dataclass(frozen=True)
class Disc:
    x: float
    y: float
    radius: float
    label: str

    def svg(self) -> str:
        circle = f'<circle class="disc" cx="{self.x}" cy="{self.y}" r="{self.radius}" fill="#e4f1ff" stroke="#00008b"/>'
        return circle + Caption(self.x, self.y, self.label, size=13).svg()


@dataclass(frozen=True)
class Stroke:
    path: str
    colour: int
    head: str = ""  # the corners of an arrowhead
    width: float = 2.2

    def svg(self) -> str:
        ink = INKS[self.colour]
        line = f'<path d="{self.path}" fill="none" stroke="{ink}" stroke-width="{self.width}"/>'
        head = f'<polygon points="{self.head}" fill="{ink}"/>' if self.head else ""
        return f'<g class="ink{self.colour}">{line}{head}</g>'


@dataclass(frozen=True)
class Caption:
    x: float
    y: float
    text: str
    anchor: str = "middle"
    size: int = 14
    ink: str | None = None  # a colour that no theme changes

    def svg(self) -> str:
        # Not every program knows dominant-baseline, so the text is lowered to centre it.
        place = f'x="{self.x:.1f}" y="{self.y + 0.35 * self.size:.1f}" text-anchor="{self.anchor}"'
        ink = f'class="fixed" fill="{self.ink}"' if self.ink else 'fill="#14172b"'
        return f'<text {place} font-size="{self.size}" {ink}>{_as_xml(self.text)}</text>'


@dataclass
class Box:
    """A labelled node, which may be a link."""

    x: float
    y: float
    width: float
    height: float
    label: str
    is_heavy: bool
    link: str | None
    tip: str

    def svg(self) -> str:
        place = f'x="{self.x - self.width / 2:.1f}" y="{self.y - self.height / 2:.1f}"'
        place += f' width="{self.width}" height="{self.height}"'
        paint = f'fill="#e4f1ff" stroke="#00008b" stroke-width="{3 if self.is_heavy else 0.7}"'
        shapes = f'<title>{_as_xml(self.tip)}</title><rect class="disc" {place} rx="8" {paint}/>'
        shapes += Caption(self.x, self.y, self.label, size=13).svg()
        return f'<a href="{escape(self.link)}">{shapes}</a>' if self.link else f"<g>{shapes}</g>"


@dataclass(frozen=True)
class Patch:
    """A square or a bead, whose colour is its meaning."""

    centre: complex
    size: float
    fill: str
    label: str
    is_round: bool = False
    ink: str = "#000000"

    def svg(self) -> str:
        corner = self.centre - self.size * (0.5 + 0.5j)
        place = f'x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{self.size}" height="{self.size}"'
        shape = f'<rect {place} rx="{self.size / 2 * self.is_round}" fill="{self.fill}" stroke="#4c5570"/>'
        return shape + Caption(self.centre.real, self.centre.imag, self.label, size=12, ink=self.ink).svg()


@dataclass
class Picture:
    title: str
    description: str
    width: float = 0
    height: float = 0
    strokes: list[Stroke] = field(default_factory=list)
    discs: list[Disc] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)

    def add_disc(self, centre: complex, radius: float, label: str) -> None:
        self.discs.append(Disc(round(centre.real, 1), round(centre.imag, 1), radius, label))

    def svg(self) -> str:
        width, height = self.width, self.height
        shapes: list[Stroke | Disc | Box | Patch | Caption] = [
            *self.strokes,
            *self.discs,
            *self.boxes,
            *self.patches,
            *self.captions,
        ]
        role = "group" if self.boxes else "img"
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" class="picture" role="{role}" width="{width}" '
                f'height="{height}" viewBox="0 0 {width} {height}" font-family="{_FONT}">',
                f"<title>{_as_xml(self.title)}</title><desc>{_as_xml(self.description)}</desc>",
                f'<rect class="paper" width="{width}" height="{height}" fill="#ffffff"/>',
                *(shape.svg() for shape in shapes),
                "</svg>",
            ]
        )

    _repr_svg_ = svg


def no_picture(why: str) -> PermcalcError:
    return PermcalcError("no_picture", why)
