"""The one parallel map, through which all per-image work goes.

SIGNSYM_JOBS sets the number of local workers, and SIGNSYM_SCHEDULER names a Dask cluster to use
instead. Neither changes a result.
"""

import os
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any, TypeVar

import cv2
from joblib import cpu_count
from joblib.externals.loky import get_reusable_executor
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from signsym.base import InputError
from signsym.io.files import write_whole
from signsym.io.images import ImageError, Sheet
from signsym.runtime.startup import start_worker

Item = TypeVar("Item")
Result = TypeVar("Result")

KILLED = "it killed the workers that took it, perhaps for want of memory"

_checkpoints: ContextVar[Iterator[Path] | None] = ContextVar("checkpoints", default=None)
_in_worker = ContextVar("in_worker", default=False)


def each(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    label: str,
    total: int | None = None,
    size: int = 16,
) -> Iterator[Result]:
    """`function` of each item, in order. Workers take `size` items at a time."""
    return in_batches(partial(_apply, function), items, label, total, size)


def in_batches(
    function: Callable[[list[Item]], list[Result]],
    items: Iterable[Item],
    label: str,
    total: int | None = None,
    size: int = 16,
    lost: Callable[[Item], Result] | None = None,
) -> Iterator[Result]:
    """As `each`, for a function of a list. Only a few batches are in memory at once.

    An item that kills a cluster's workers gets the result of `lost`, or else is an error.
    """
    total = len(items) if isinstance(items, Sized) else total
    stream = iter(items)
    batches = iter(lambda: list(islice(stream, size)), [])
    if _in_worker.get():
        return (result for batch in batches for result in function(batch))
    folders = _checkpoints.get()
    small = total is not None and total <= size
    return _run(function, batches, label, total, small, next(folders) if folders else None, lost)


def in_threads(
    function: Callable[[Item], Result], items: Iterable[Item], large: bool
) -> list[Result]:
    """For compiled work on shared arrays. Threads pay only if the work is `large`."""
    with ThreadPoolExecutor(workers()) if large else _Here() as executor:
        return list(executor.map(function, items))


def keep_checkpoints(folder: Path) -> None:
    """From now on, keep finished batches in `folder`, and reuse those found there.

    The caller must give another folder whenever inputs, parameters or code differ.
    """
    _checkpoints.set(folder / str(number) for number in count())


def workers() -> int:
    setting = os.environ.get("SIGNSYM_JOBS") or str(cpu_count())
    if not setting.isdecimal() or int(setting) < 1:
        raise InputError(f"SIGNSYM_JOBS must be a number of workers, 1 or more, not {setting!r}")
    return int(setting)


def _run(
    function: Callable[[Any], Any],
    batches: Iterator[list[Any]],
    label: str,
    total: int | None,
    small: bool,
    folder: Path | None,
    lost: Callable[[Any], Any] | None,
) -> Iterator[Any]:
    running: deque[tuple[Path | None, list[Any], Future[Any]]] = deque()
    done = 0
    # disable=None: no bar unless standard error is a terminal.
    with (
        _executor(small) as (executor, window),
        tqdm(desc=label, total=total, disable=None, leave=False) as bar,
    ):

        def alone(item: Any, number: int) -> Any:
            future = executor.submit(_work, function, [item], Path.cwd())
            if not _was_killed(future):
                return future.result()[0]
            if lost:
                return lost(item)
            raise ImageError(
                item if isinstance(item, Path | Sheet) else f"{label}, item {number}", KILLED
            )

        def finish() -> list[Any]:
            nonlocal done
            saved, batch, future = running.popleft()
            if _was_killed(future):
                wait([future for *_, future in running])  # so that no other batch gets the blame
                results = [alone(item, done + i) for i, item in enumerate(batch, 1)]
            else:
                results = future.result()
            if saved and not saved.exists():
                write_whole(saved, pickle.dumps(results))
            bar.update(len(results))
            done += len(results)
            return results

        try:
            for number, batch in enumerate(batches):
                saved = folder / str(number) if folder else None
                if saved and saved.exists():
                    running.append((saved, batch, _Here().submit(pickle.loads, saved.read_bytes())))
                else:
                    running.append(
                        (saved, batch, executor.submit(_work, function, batch, Path.cwd()))
                    )
                if len(running) >= window:
                    yield from finish()
            while running:
                yield from finish()
        except BrokenExecutor as error:
            raise InputError(
                "a worker was killed, perhaps for want of memory: run again, or set SIGNSYM_JOBS=1"
            ) from error
        except (Exception, GeneratorExit):
            for *_, future in running:
                future.cancel()
            raise


def _was_killed(future: Future[Any]) -> bool:
    """Whether Dask gave up on it, as each worker that took it died."""
    return type(future.exception()).__name__ == "KilledWorker"


class _Here(Executor):
    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*args, **kwargs))
        return future


@contextmanager
def _executor(small: bool) -> Iterator[tuple[Executor, int]]:
    """Where batches run, and how many may be under way."""
    if address := os.environ.get("SIGNSYM_SCHEDULER"):
        try:
            from distributed import Client

            client = Client(address, set_as_default=False)
        except ImportError as error:
            raise InputError("SIGNSYM_SCHEDULER needs Dask: run pip install distributed") from error
        except OSError as error:
            raise InputError(
                f"no Dask scheduler answers at {address}: start one, or unset SIGNSYM_SCHEDULER"
            ) from error
        with client:
            yield client.get_executor(pure=False), 4 * max(1, sum(client.nthreads().values()))
    elif small or workers() == 1:
        yield _Here(), 1
    else:
        # loky replaces a worker whose memory has grown, as on loading a model. No work is lost.
        warnings.filterwarnings("ignore", "A worker stopped while")
        # One thread each, set before the libraries load.
        limits = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        limits["SIGNSYM_JOBS"] = "1"
        pool = get_reusable_executor(workers(), env=limits, initializer=start_worker)
        try:
            yield pool, 4 * workers()
        except KeyboardInterrupt:
            pool.shutdown(kill_workers=True)
            raise


def _work(function: Callable[[Any], Any], batch: list[Any], here: Path) -> Any:
    # Workers outlive a change of folder, and relative paths must mean the same files to them.
    with suppress(OSError):  # another machine may lack the folder, and be sent the images
        os.chdir(here)
    token, threads = _in_worker.set(True), cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with threadpool_limits(1):
            return function(batch)
    finally:
        cv2.setNumThreads(threads)
        _in_worker.reset(token)


def _apply(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]
