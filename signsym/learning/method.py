"""What every method's estimator shares: its parameters, and its model file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from signsym.base import Array, InputError
from signsym.config.components import is_own
from signsym.config.params import Params
from signsym.config.profiles import Changes, Profile, with_profiles
from signsym.io.modelfile import Stored, damaged, write_model


class Method:
    """A method of steps, set by the parameters of params.yaml.

    Parameters
    ----------
    profile : a profile's name, such as "best", or its YAML file; or several.
    settings : changes by section, such as {"dictionary": {"words": 500}}; or all the parameters.
    """

    kind: ClassVar[str]
    sections: ClassVar[tuple[str, ...]]  # of params.yaml, which the model file keeps

    def __init__(
        self, profile: Profile | Sequence[Profile] = (), settings: Changes | Params | None = None
    ) -> None:
        self.profile = profile
        self.settings = settings

    @property
    def params(self) -> Params:
        if isinstance(self.settings, Params):
            return self.settings
        return with_profiles(self.profile, self.settings)

    def variant(self, **changes: Any) -> Self:
        """An unfitted estimator with its parameters resolved, and some changed by section."""
        return type(self)(settings=self.params.but(**changes))

    def require(self) -> dict[str, str]:
        """The versions of the programs and packages that it needs. A missing one is an error."""
        return {}

    def save(self, path: str | Path) -> None:
        """Write one file, which the commands and `load_model` open."""
        arrays, params = self._arrays(), self.params
        known = [name for name in self.sections if name in vars(params)]  # a stage may use fewer
        sections = {name: getattr(params, name).model_dump(mode="json") for name in known}
        write_model(Path(path), self.kind, {"params": sections, **self._header()}, arrays)

    @classmethod
    def restore(cls, stored: Stored, path: Path, allow: Iterable[str] = ()) -> Self:
        """The estimator that a model file holds. It may call the functions named in `allow`."""
        try:
            params = with_profiles((), stored.header.get("params"))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        if unasked := {name for _, name in params.components() if is_own(name)} - set(allow):
            raise InputError(
                f"{path} would run the function {min(unasked)}: if you trust that, add "
                f"--allow {min(unasked)} (in Python, allow=[...])"
            )
        model = cls(settings=params)
        try:
            model._restore(stored)
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise damaged(path) from error
        return model

    def _header(self) -> dict[str, Any]:
        return {}

    def _arrays(self) -> dict[str, Array]:
        raise NotImplementedError

    def _restore(self, stored: Stored) -> None:
        raise NotImplementedError
