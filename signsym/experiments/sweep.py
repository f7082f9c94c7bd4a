"""A sweep: the DVC experiments of the present commit, by the parameters that they vary."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from signsym.base import InputError
from signsym.experiments.intervals import interval
from signsym.experiments.report.charts import COLOURS, STYLE
from signsym.experiments.sources import Metrics, load_metrics

Sweep = dict[str, Metrics]  # by the experiment's name


def load_sweep(project: Path) -> Sweep:
    """With the commit itself, under the name HEAD, if it has results."""
    from dvc.repo import Repo

    if not (project / "dvc.yaml").is_file():
        raise InputError(f"{project} is not a signsym project: it has no dvc.yaml")
    with Repo(str(project)) as repo:
        names = sorted(name for found in repo.experiments.ls().values() for name, _ in found)
    if not names:
        raise InputError("this commit has no finished experiments: see dvc queue status")
    runs = {name: load_metrics(name, project) for name in ("HEAD", *names)}
    runs = {name: run for name, run in runs.items() if run.outcomes}
    return dict(sorted(runs.items(), key=lambda run: [run[1].params[key] for key in varied(runs)]))


def varied(sweep: Sweep) -> list[str]:
    first, *others = (run.params for run in sweep.values())
    return [key for key in first if any(other[key] != first[key] for other in others)]


def moved(sweep: Sweep) -> list[str]:
    """The headline metrics that differ between the runs."""
    values = defaultdict(set)
    for run in sweep.values():
        for metric in (metric for metric in run.outcomes if "." not in metric):
            values[metric].add(run.outcomes[metric].value)
    return [metric for metric, found in values.items() if len(found) > 1] or list(values)


def draw_sweep(sweep: Sweep, metrics: list[str], file: Path) -> None:
    """A panel for each parameter. A line joins runs that differ in nothing else."""
    keys = varied(sweep)
    if not keys:
        raise InputError("the experiments have the same parameters, so there is nothing to chart")
    with rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(5.5 * len(keys), 3.8), layout="constrained")
        for key, axes in zip(keys, figure.subplots(1, len(keys), squeeze=False)[0], strict=True):
            lines: dict[str, Sweep] = defaultdict(dict)
            for name, run in sweep.items():
                lines[", ".join(f"{k} {run.params[k]}" for k in keys if k != key)][name] = run
            for rest, runs in lines.items():
                for metric in metrics:
                    _line(
                        axes, [r for r in runs.values() if metric in r.outcomes], key, metric, rest
                    )
            axes.set(xlabel=key, ylabel="percent, with 95% intervals")
            if axes.containers:
                axes.legend()
        figure.savefig(file, dpi=110)


def _line(axes: Axes, runs: list[Metrics], key: str, metric: str, rest: str) -> None:
    if len({str(run.params[key]) for run in runs}) < 2:
        return
    x = [v if type(v := run.params[key]) in (int, float) else str(v) for run in runs]
    value, low, high = np.array([interval(run.outcomes[metric]) for run in runs]).T
    errors = np.nan_to_num([value - low, high - value], posinf=0)
    label, colour = f"{metric} ({rest})" if rest else metric, COLOURS[len(axes.containers) % 6]
    axes.errorbar(x, value, errors, fmt="-o", color=colour, markersize=4, capsize=2, label=label)
