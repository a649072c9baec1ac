"""Seeded random SVG drawings. Those with even seeds keep mostly to what is drawn as vectors.

Gradients and clipping paths have no percentages in user space. Within a nested viewport, pnpgen takes those
of the viewport that uses them, as the standard says, and Chromium of the one that defines them.
"""

import itertools
import random

COLOURS = ["red", "#00f", "#20a040", "gold", "black", "white", "currentColor", "rgb(90, 0, 160)"]
COLOURS += ["hsl(200 80% 40%)", "rgba(255, 0, 128, .5)", "#ff800080", "none"]
GRADIENTS = [
    ("linearGradient", {"x1": (0, 30), "y1": (5, 95), "x2": (60, 95), "y2": (5, 95)}),
    ("radialGradient", {"cx": (40, 60), "cy": (40, 60), "r": (35, 60), "fx": (45, 55)}),
]
PATH_ARGUMENTS = {"L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "Z": 0, "M": 2}


def random_drawing(seed):
    return _Artist(seed).drawing()


class _Artist(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.complete = seed % 2
        self.definitions, self.rules, self.numbers = [], [], itertools.count()

    def chance(self, share):
        return self.random() < share

    def number(self, low=5, high=95):
        return f"{self.uniform(low, high):.2f}"

    def numbers_in(self, count, low=5, high=95):
        return self.choice([" ", ",", ", "]).join(self.number(low, high) for _ in range(count))

    def define(self, tag, attributes, content=""):
        name = f"d{next(self.numbers)}"
        self.definitions.append(f'<{tag} id="{name}" {attributes}>{content}</{tag}>')
        return name

    def drawing(self):
        body = "".join(self.element(0) for _ in range(self.randint(2, 4)))
        size = self.choice(
            ['width="100" height="100"', 'width="30mm" height="20mm"', 'width="60" height="90"']
        )
        view = self.choice(["0 0 100 100", "-10 10 120 80"])
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size} '
            f'viewBox="{view}" {self.alignment()}><style>{" ".join(self.rules)}</style>'
            f'<defs>{"".join(self.definitions)}</defs><circle cx="50" cy="50" r="4"/>{body}</svg>'
        )

    def alignment(self):
        return f'preserveAspectRatio="{self.choice(["xMidYMid", "none", "xMinYMax slice", "xMaxYMin meet"])}"'

    def element(self, depth):
        kind = self.choice(["shape"] * 5 + ["g", "g", "use", "symbol", "svg"] * (depth < 2))
        if kind == "shape":
            return self.shape(self.style() + self.transform(0.3))
        children = "".join(self.element(depth + 1) for _ in range(self.randint(1, 3)))
        place = f'x="{self.number(-9, 30)}" y="{self.number(-9, 30)}"'
        box = f'{place} width="{self.number(40, 90)}" height="{self.number(40, 90)}%"'
        view = f'viewBox="10 10 80 70" {self.alignment()}'
        if kind == "g":
            return f"<g {self.style()}{self.transform(0.6)}>{children}</g>"
        if kind == "svg":
            return f"<svg {box} {view}>{children}</svg>"
        target = self.define("g", "", children) if kind == "use" else self.define("symbol", view, children)
        link = self.choice(["href", "xlink:href"])
        return f'<use {link}="#{target}" {box} {self.style()}{self.transform(0.3)}/>'

    def shape(self, attributes=""):
        x, y, wide, high = self.number(5, 50), self.number(5, 50), self.number(20, 45), self.number(20, 45)
        corners = self.choice(["", f'rx="{self.number(1, 30)}"', f'rx="4" ry="{self.number(1, 15)}"'])
        shapes = [
            f'rect x="{x}" y="{y}" width="{wide}" height="{high}" {corners}',
            f'circle cx="{self.number(30, 70)}" cy="{self.number(30, 70)}" r="{wide}"',
            f'ellipse cx="{self.number(30, 70)}" cy="{self.number(30, 70)}" rx="{wide}" ry="{high}"',
            f'line x1="{x}" y1="{y}" x2="{self.number(60)}" y2="{self.number(60)}"',
            f'{self.choice(["polygon", "polyline"])} points="{self.numbers_in(2 * self.randint(3, 6))}"',
            *[f'path d="{self.path()}"'] * 3,
        ]
        return f"<{self.choice(shapes)} {attributes}/>"

    def path(self):
        data = f"M{self.numbers_in(2, 30, 70)} l{self.numbers_in(2, 9, 25)}"
        for command in self.choices([*PATH_ARGUMENTS, "A", "A"], k=self.randint(2, 6)):
            relative = self.chance(0.5)
            reach = (-30, 30) if relative else (5, 95)
            if command == "A":
                flags = self.choice([" ", ""]).join(self.choices("01", k=2))
                numbers = (
                    f"{self.numbers_in(2, 15, 40)} {self.number(0, 360)} {flags} {self.numbers_in(2, *reach)}"
                )
            else:
                numbers = self.numbers_in(PATH_ARGUMENTS[command] * self.randint(1, 2), *reach)
            data += f"{command.lower() if relative else command}{numbers}"
        return data + "l5 7"

    def transform(self, share, name="transform"):
        steps = [
            f"translate({self.numbers_in(self.randint(1, 2), -15, 15)})",
            f"scale({self.numbers_in(self.randint(1, 2), 0.6, 1.4)})",
            f"rotate({self.number(-180, 180)} 50 50)",
            f"skew{self.choice('XY')}({self.number(-25, 25)})",
            "matrix(-1 0 0 1 100 0)",
        ]
        return f' {name}="{" ".join(self.sample(steps, self.randint(1, 2)))}"' if self.chance(share) else ""

    def gradient(self):
        offsets = sorted(self.sample(range(0, 101, 10), self.randint(2, 4)))
        stops = "".join(
            f'<stop offset="{offset}%" stop-color="{self.choice(COLOURS[:-1])}" '
            f'stop-opacity="{self.choice([1, 1, 1, 0.5, 0])}"/>'
            for offset in offsets
        )
        attributes, unit = "", "%"
        if self.chance(0.5):
            attributes, unit = 'gradientUnits="userSpaceOnUse"' + self.transform(0.4, "gradientTransform"), ""
        if self.complete:
            attributes += f' spreadMethod="{self.choice(["pad", "reflect", "repeat"])}"'
        if self.chance(0.3):
            attributes, stops = f'{attributes} href="#{self.define("linearGradient", "", stops)}"', ""
        tag, ranges = self.choice(GRADIENTS)
        geometry = " ".join(f'{name}="{self.number(*between)}{unit}"' for name, between in ranges.items())
        return self.define(tag, f"{attributes} {geometry}", stops)

    def paint(self, servers):
        if not self.chance(servers):
            return self.choice(COLOURS)
        if self.complete and self.chance(0.25):
            tile = f'<rect width="12" height="12" fill="{self.choice(COLOURS[:4])}"/>'
            size = 'width="20" height="20" patternUnits="userSpaceOnUse"'
            return f"url(#{self.define('pattern', size, tile)})"
        return f"url(#{self.gradient()})"

    def clip(self):
        rule = self.choice(["nonzero", "evenodd"]) if self.complete else "nonzero"
        count = self.randint(1, 1 + self.complete)
        shapes = "".join(self.shape(f'clip-rule="{rule}"{self.transform(0.2)}') for _ in range(count))
        nested = f'clip-path="{self.clip()}"' if self.complete and self.chance(0.2) else ""
        return f"url(#{self.define('clipPath', nested + self.transform(0.2), shapes)})"

    def filter(self):
        primitives = [
            '<feGaussianBlur stdDeviation="2"/>',
            '<feDropShadow dx="3" dy="3" stdDeviation="1" flood-color="navy"/>',
            '<feColorMatrix type="hueRotate" values="90"/>',
        ]
        if self.chance(0.4):
            return self.choice(["invert(1)", "grayscale(100%)", "opacity(.5) sepia(1)"])
        return f"url(#{self.define('filter', '', self.choice(primitives))})"

    def marker(self):
        size = 'markerWidth="4" markerHeight="4" refX="1" refY="2" orient="auto"'
        return f"""url(#{self.define("marker", size, '<path d="M0 0L3 2L0 4Z" fill="teal"/>')})"""

    def style(self):
        """Some properties, each written as an attribute, in `style`, or in a style sheet."""
        makers = {
            "fill": (0.7, lambda: self.paint(0.3)),
            "stroke": (0.5, lambda: self.paint(0.3 * self.complete)),
            "color": (0.2, lambda: self.choice(COLOURS[:4])),
            "stroke-width": (0.6, lambda: self.number(1.5, 7) + self.choice(["", "px", "%"])),
            "stroke-linecap": (0.3, lambda: self.choice(["butt", "round", "square"])),
            "stroke-linejoin": (0.3, lambda: self.choice(["miter", "round", "bevel"])),
            "stroke-miterlimit": (0.1, lambda: self.choice(["2", "10"])),
            "stroke-dasharray": (0.15, lambda: self.numbers_in(self.randint(1, 3), 5, 14)),
            "fill-rule": (0.3, lambda: self.choice(["nonzero", "evenodd"])),
            "fill-opacity": (0.15, lambda: self.number(0.2, 0.9)),
            "stroke-opacity": (0.15, lambda: self.number(0.2, 0.9)),
            "opacity": (0.2, lambda: self.number(0.2, 0.9)),
            "clip-path": (0.12, self.clip),
            "visibility": (0.04, lambda: self.choice(["hidden", "visible"])),
            "display": (0.02, lambda: "none"),
        }
        if self.complete:
            makers |= {
                "stroke-dashoffset": (0.2, lambda: self.number(-9, 9)),
                "paint-order": (0.1, lambda: "stroke"),
                "mix-blend-mode": (0.08, lambda: self.choice(["multiply", "screen", "difference"])),
                "mask": (0.08, lambda: f"""url(#{self.define("mask", "", self.shape('fill="#ccc"'))})"""),
                "filter": (0.08, self.filter),
                "marker-end": (0.05, self.marker),
            }
        places = [], [], []
        for name, (share, make) in makers.items():
            if self.chance(share):
                self.choice(places).append((name, make()))
        inline, rule = (";".join(f"{name}: {value}" for name, value in place) for place in places[1:])
        self.rules.append(f".c{len(self.rules)} {{ {rule} }}")
        attributes = " ".join(f'{name}="{value}"' for name, value in places[0])
        return f'{attributes} style="{inline}" class="c{len(self.rules) - 1}"'
