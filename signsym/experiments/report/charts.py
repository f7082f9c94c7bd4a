"""A table as a chart, in Okabe and Ito's colour-blind-safe colours."""

import io

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from signsym.experiments.report.contents import Item
from signsym.experiments.report.formats import measures

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
MARKERS = "osD^vP"
STYLE = {
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "legend.frameon": False,
}


def draw_chart(table: pd.DataFrame, item: Item, title: str) -> bytes:
    """A PNG file."""
    with rc_context(STYLE):  # type: ignore[arg-type]
        height = {"bars": 1.5 + 0.3 * min(len(table), 200), "matrix": 7}.get(item.chart, 3.6)
        figure = Figure(figsize=(7.5, height), layout="constrained")
        axes = figure.subplots()
        {"bars": _bars, "trade-off": _trade_off, "matrix": _matrix}.get(item.chart, _lines)(
            axes, table, item
        )
        axes.set_title(title, loc="left", fontsize=9, wrap=True)
        if len(axes.get_legend_handles_labels()[0]) > 1:
            figure.legend(loc="outside lower center", ncols=4)
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=110)
    return file.getvalue()


def _lines(axes: Axes, table: pd.DataFrame, item: Item) -> None:
    names = [name for name in measures(table) if not name.endswith(" paper")]
    for i, name in enumerate(names):
        style = "--" if "literal" in name else "-"
        axes.errorbar(
            table.index.astype(float),
            table[name],
            table.get(f"{name} sd"),
            fmt=style + MARKERS[i % 6],
            color=COLOURS[i % 6],
            markersize=4,
            capsize=2,
            label=name,
        )
    axes.set(xlabel=table.index.name, ylabel=item.axis)
    if item.chart == "log lines":
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.yaxis.set_minor_formatter("")


def _trade_off(axes: Axes, table: pd.DataFrame, _: Item) -> None:
    for i, (level, suffix) in enumerate((("default", ""), ("literal", " (literal)"))):
        seeded = table[table["background removed" + suffix] > 0]  # no seeds, no background
        removed = seeded["background removed" + suffix]
        x = seeded.get("text kept" + suffix, seeded.index.astype(float))
        axes.plot(x, removed, "-" + MARKERS[i], color=COLOURS[i], markersize=4, label=level)
        for end in (0, -1)[: len(seeded)]:
            axes.annotate(
                f"P < {seeded.index[end]}",
                (np.asarray(x)[end], removed.iloc[end]),
                (4, 5),
                textcoords="offset points",
            )
    axes.set(
        xlabel="text pixels kept (%)" if "text kept" in table else "seed threshold",
        ylabel="background removed (%)",
    )
    axes.margins(0.1)


def _bars(axes: Axes, table: pd.DataFrame, item: Item) -> None:
    methods = [name for name in ("visual", "text", "fused") if name in table]
    table = table.sort_values(methods[0], kind="stable")
    for i, name in enumerate(methods):
        y = np.arange(len(table)) - (i - (len(methods) - 1) / 2) * 0.8 / len(methods)
        axes.barh(
            y,
            table[name],
            0.8 / len(methods),
            xerr=table.get(f"{name} sd"),
            color=COLOURS[i],
            label=name,
            error_kw={"linewidth": 0.6},
        )
        if f"{name} paper" in table:
            axes.plot(
                table[f"{name} paper"],
                y,
                "D",
                color="black",
                markersize=3,
                label="the paper's" if i == 0 else None,
            )
    axes.set_yticks(range(len(table)), [name[:40] for name in table.index])
    axes.set(xlabel=item.axis, ylabel="class", xlim=(0, 100), ylim=(-0.6, len(table) - 0.4))


def _matrix(axes: Axes, table: pd.DataFrame, _: Item) -> None:
    image = axes.imshow(table.to_numpy(), cmap="Blues", norm="symlog", vmin=0, vmax=100)
    axes.figure.colorbar(
        image, ax=axes, label="percent of the true class", shrink=0.6, format="{x:g}"
    )
    names = [name[:30] for name in table.index]
    axes.set_xticks(range(len(names)), names, rotation=90, fontsize=7)
    axes.set_yticks(range(len(names)), names, fontsize=7)
    axes.set(xlabel="predicted class", ylabel="true class")
