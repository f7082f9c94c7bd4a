"""The repeats on which the paper's tables are measured: each a split of the first few classes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.experiments.galois.samples import Samples, bags, model_for
from signsym.experiments.outcomes import Outcomes
from signsym.io.packs import Pack
from signsym.runtime.parallel import each
from signsym.symbols.descriptors.surf import POSED
from signsym.symbols.recogniser import SymbolClassifier
from signsym.symbols.samples import unpack_ink

Descriptors = dict[int, Array]  # by sample


@dataclass
class Repeat:
    number: int
    model: SymbolClassifier
    samples: Samples
    train: Array
    test: Array
    descriptors: Descriptors

    @cached_property
    def words(self) -> tuple[Array, Array]:
        """The dictionary, and every sample's counts."""
        used = {i: self.descriptors[i] for i in (*self.train, *self.test)}
        return bags(self.model, used, self.train)

    def but(self, **changes: Any) -> "Repeat":
        """With other parameters, by section."""
        return replace(self, model=self.model.variant(**changes))

    def of_classes(self, count: int) -> "Repeat":
        labels = self.samples.labels
        first = np.unique(labels[self.train])[:count]
        train, test = (rows[np.isin(labels[rows], first)] for rows in (self.train, self.test))
        return replace(self, train=train, test=test)

    def rate(self, **changes: Any) -> Outcomes:
        """With other parameters for the last step, on the same words."""
        model = self.samples.fit(self.model.variant(**changes), *self.words, self.train)
        right = self.samples.right(model, self.words[1], self.test)
        return self.samples.outcomes(self.test, self.number, right)

    def plain(self, value: float) -> Outcomes:
        return Outcomes.plain(value, self.number)


def repeats(
    samples: Samples, descriptors: list[Array], params: Params, tests: Iterable[str]
) -> list[Repeat]:
    """On the first of `tests` that there is.

    The tables force an answer and know nothing of direction, so no strangers or poses are learnt.
    """
    if params.surf.direction and descriptors[0].ndim == 3:
        descriptors = [rows[:, : -len(POSED)] for rows in descriptors]
    params = params.but(recogniser={"strangers": 0}, surf={"direction": False})
    name = next(name for name in tests if any(name in trial.tests for trial in samples.trials))
    whole = (
        Repeat(t.repeat, model_for(params, t.repeat), samples, t.train, t.tests[name], {})
        for t in samples.trials
        if name in t.tests
    )
    few = [repeat.of_classes(params.symbol_study.classes) for repeat in whole]
    kept = {i: descriptors[i] for i in used(few)}
    return [replace(repeat, descriptors=kept) for repeat in few]


def used(planned: list[Repeat]) -> list[int]:
    return sorted({int(i) for repeat in planned for i in (*repeat.train, *repeat.test)})


def described(model: SymbolClassifier, symbols: Pack | Descriptors, rows: list[int]) -> Descriptors:
    """Some of the normalised symbols, as another model describes them."""
    found = each(
        partial(descriptors_of, model), (symbols[i] for i in rows), "describing", len(rows), 128
    )
    return dict(zip(rows, found, strict=True))


def normalised(model: SymbolClassifier, page: bytes) -> Array:
    return model.normalise(unpack_ink(page))


def descriptors_of(model: SymbolClassifier, symbol: Array) -> Array:
    return model.describe(symbol).descriptors
