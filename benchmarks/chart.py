"""Draws times as an SVG chart of grouped bars."""

from __future__ import annotations

COLOURS = ["#0b6e99", "#6cb4d4", "#8a8a8a", "#c4c4c4"]
LEFT, WIDTH, BAR, GAP, TOP = 150, 520, 13, 12, 56


def text(x: float, y: float, content: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{content}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{BAR - 1}" fill="{colour}"/>'


def bar_chart(title: str, series: list[str], groups: dict[str, dict[str, float]]) -> str:
    """Each group is scaled to its longest bar, and every bar is labelled with its value."""
    parts = [text(10, 18, title)]
    for n, (name, colour) in enumerate(zip(series, COLOURS)):
        parts += [bar(LEFT + 130 * n, 29, BAR, colour), text(LEFT + 130 * n + 18, 39, name)]
    y = TOP
    for group, values in groups.items():
        parts.append(text(LEFT - 8, y + BAR * len(values) / 2 + 3, group, "end"))
        for name, colour in zip(series, COLOURS):
            if name in values:
                width = max(WIDTH * values[name] / max(values.values()), 1)
                parts += [bar(LEFT, y, width, colour), text(LEFT + width + 5, y + 10, f"{values[name]:.0f}")]
                y += BAR
        y += GAP
    size = f'width="{LEFT + WIDTH + 50}" height="{y}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
