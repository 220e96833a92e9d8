"""A picture's shapes, and their SVG.

Colours are plain attributes, which every program draws. Each shape also has a class, by which
a page's style sheet recolours it in the dark theme.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape

from permcalc.errors import PermcalcError

INKS = ("#0b57c2", "#c2410c", "#14793f", "#8e2fb5", "#8a6a00", "#c0175d")
_FONT = "DejaVu Sans Mono, Menlo, Consolas, monospace"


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

    def svg(self) -> str:
        ink = INKS[self.colour]
        line = f'<path d="{self.path}" fill="none" stroke="{ink}" stroke-width="2.2"/>'
        head = f'<polygon points="{self.head}" fill="{ink}"/>' if self.head else ""
        return f'<g class="ink{self.colour}">{line}{head}</g>'


@dataclass(frozen=True)
class Caption:
    x: float
    y: float
    text: str
    anchor: str = "middle"
    size: int = 14

    def svg(self) -> str:
        # Not every program knows dominant-baseline, so the text is lowered to centre it.
        place = f'x="{self.x:.1f}" y="{self.y + 0.35 * self.size:.1f}" text-anchor="{self.anchor}"'
        return f'<text {place} font-size="{self.size}" fill="#14172b">{escape(self.text)}</text>'


@dataclass
class Picture:
    title: str
    description: str
    width: float = 0
    height: float = 0
    strokes: list[Stroke] = field(default_factory=list)
    discs: list[Disc] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)

    def add_disc(self, centre: complex, radius: float, label: str) -> None:
        self.discs.append(Disc(round(centre.real, 1), round(centre.imag, 1), radius, label))

    def svg(self) -> str:
        width, height = self.width, self.height
        shapes: list[Stroke | Disc | Caption] = [*self.strokes, *self.discs, *self.captions]
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" class="picture" role="img" width="{width}" height="{height}" '
                f'viewBox="0 0 {width} {height}" font-family="{_FONT}">',
                f"<title>{escape(self.title)}</title><desc>{escape(self.description)}</desc>",
                f'<rect class="paper" width="{width}" height="{height}" fill="#ffffff"/>',
                *(shape.svg() for shape in shapes),
                "</svg>",
            ]
        )


def no_picture(why: str) -> PermcalcError:
    return PermcalcError("no_picture", why)
