"""A table as a chart, in Okabe and Ito's colour-blind-safe colours."""

import io
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from signsym.base import Array
from signsym.experiments.report.contents import Item
from signsym.experiments.report.formats import Estimates
from signsym.experiments.report.summary import Headline
from signsym.experiments.tables import columns_of

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
MARKERS = "osD^vP"
STYLE = {
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "legend.frameon": False,
}


def draw_chart(table: Estimates, item: Item, title: str) -> bytes:
    """A PNG file."""
    height = {"bars": 1.5 + 0.3 * min(len(table), 200), "matrix": 7}.get(item.chart, 3.6)
    draw = {"bars": _bars, "trade-off": _trade_off, "matrix": _matrix}.get(item.chart, _lines)
    return _png(lambda axes: draw(axes, table, item), title, (7.5, height))


def draw_summary(headlines: list[Headline]) -> bytes:
    def draw(axes: Axes) -> None:
        y = -np.arange(len(headlines))
        value, low, high = np.array([headline.ours for headline in headlines]).T
        axes.errorbar(
            value,
            y,
            None,
            np.nan_to_num([value - low, high - value], posinf=0),
            "o",
            color=COLOURS[0],
            label="ours",
        )
        paper = np.array([headline.paper for headline in headlines], float)
        axes.plot(
            paper, y, "D", color=COLOURS[1], markersize=5, label="the paper's, on its own data"
        )
        axes.set_yticks(y, [headline.name for headline in headlines])
        axes.set(xlim=(0, 102), ylim=(y[-1] - 0.6, 0.6), xlabel="percent, with 95% intervals")
        axes.grid(axis="y", color="#eeeeee")

    return _png(draw, "", (4.8, 1.1 + 0.22 * len(headlines)))


def _png(draw: Callable[[Axes], None], title: str, size: tuple[float, float]) -> bytes:
    with rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=size, layout="constrained")
        draw(axes := figure.subplots())
        axes.set_title(textwrap.fill(title, 95), loc="left", fontsize=9)
        if len(axes.get_legend_handles_labels()[0]) > 1:
            figure.legend(loc="outside lower center", ncols=4)
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=110)
    return file.getvalue()


def _column(table: Estimates, name: str, part: str = "value") -> Array:
    return np.array([getattr(row.get(name), part, None) for row in table.values()], float)


def _errors(table: Estimates, name: str) -> Array:
    """Down and up: to the interval's ends, or else one deviation."""
    value, sd, low, high = (_column(table, name, part) for part in ("value", "sd", "low", "high"))
    return np.nan_to_num(np.where(np.isnan(low), sd, [value - low, high - value])).clip(0)


def _lines(axes: Axes, table: Estimates, item: Item) -> None:
    x = np.array(list(table), float)
    for i, name in enumerate(columns_of(table)):
        style: dict[str, Any] = {
            "color": COLOURS[i % 6],
            "marker": MARKERS[i % 6],
            "markersize": 4,
            "capsize": 2,
        }
        axes.errorbar(x, _column(table, name), _errors(table, name), label=name, **style)
    axes.set(xlabel=item.rows, ylabel=item.axis)
    if "%" in item.axis:
        axes.set_ylim(top=min(axes.get_ylim()[1], 100.5))
    if item.chart == "log lines":
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.yaxis.set_minor_formatter("")


def _trade_off(axes: Axes, table: Estimates, item: Item) -> None:
    # Without seeds, there is no background.
    table = {row: cells for row, cells in table.items() if cells["background removed"].value}
    masked = "text kept" in columns_of(table)
    x = _column(table, "text kept") if masked else np.array(list(table), float)
    removed = _column(table, "background removed")
    axes.plot(x, removed, "-o", color=COLOURS[0], markersize=4)
    for end in (0, -1)[: len(table)]:
        place = x[end], removed[end]
        axes.annotate(f"P < {list(table)[end]}", place, (4, 5), textcoords="offset points")
    axes.set(
        xlabel="text pixels kept (%)" if masked else item.rows, ylabel="background removed (%)"
    )
    axes.margins(0.1)


def _bars(axes: Axes, table: Estimates, item: Item) -> None:
    methods = columns_of(table)
    table = dict(sorted(table.items(), key=lambda row: row[1][methods[0]].value))
    height = 0.8 / len(methods)
    for i, name in enumerate(methods):
        y = np.arange(len(table)) - (i - (len(methods) - 1) / 2) * height
        style: dict[str, Any] = {"color": COLOURS[i], "label": name, "error_kw": {"linewidth": 0.6}}
        axes.barh(y, _column(table, name), height, xerr=_errors(table, name), **style)
        if not np.isnan(paper := _column(table, name, "paper")).all():
            axes.plot(paper, y, "kD", markersize=3, label=None if i else "the paper's")
    axes.set_yticks(range(len(table)), [name[:40] for name in table])
    axes.set(xlabel=item.axis, ylabel=item.rows, xlim=(0, 100), ylim=(-0.6, len(table) - 0.4))


def _matrix(axes: Axes, table: Estimates, item: Item) -> None:
    names = columns_of(table)
    shares = np.column_stack([_column(table, name) for name in names])
    image = axes.imshow(shares, cmap="Blues", norm="symlog", vmin=0, vmax=100)
    axes.figure.colorbar(
        image, ax=axes, label="percent of the true class", shrink=0.6, format="{x:g}"
    )
    axes.set_xticks(range(len(names)), [name[:30] for name in names], rotation=90, fontsize=7)
    axes.set_yticks(range(len(table)), [name[:30] for name in table], fontsize=7)
    axes.set(xlabel="predicted class", ylabel=item.rows)
