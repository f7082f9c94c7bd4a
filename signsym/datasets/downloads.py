"""Download, verify and unpack the public data sets."""

import hashlib
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from signsym.base import InputError
from signsym.io.files import replacing

MAX_BYTES, MAX_FILES = 20 * 2**30, 200_000  # of one archive, unpacked; Con-Text is the largest
ICDAR = "http://www.iapr-tc11.org/dataset/ICDAR2003_RobustReading"
SESYD = "https://raw.githubusercontent.com/raphaelroshan/CS3244-Floorplan-Builder/54ee7f9e6e3fcc12ab69c2ae3d46c178c4784e3c/floorplans16-models"


class Download(NamedTuple):
    url: str
    name: str  # of the copy in the folder "downloads"
    sha256: str | None = None
    marker: str = ""  # for an archive: the folder in it that has this file or folder is the data...
    into: str = "."  # ...and goes here


SESYD_MODELS = {
    "armchair": "7f7e8a97b771291fd33dcd55851b901b6c46191600fb2333fee445ad07b86e08",
    "bed": "3702f31495985536eecbc020b1f613f3bf5f03548b26be529ad3db9c6fc5dd2c",
    "door1": "2535779edb7fe03eee198166a3aeea9c27d8d706611d5ccd71460a5eb44faa59",
    "door2": "ff17ea9ff322cdbed998d7b6abea39bd5bb48ea90915f9ac7c24747de42689c2",
    "sink1": "6d3539dfc4693dab14a6ab30bbbca6f7034c508f31b91a460c15daa7d6403a81",
    "sink2": "c4aca3248947506c27fa8e5b6b301974dd2ed3afcacb848c3ee408f49b1cc8c1",
    "sink3": "2a9d2cd8ae0e49d314ffb96a09a6461c56431b422ac8f77adb5e60602475e517",
    "sink4": "2035b032b3565cb7f208356c2afbf9449da202db77fe887306a150f98ea7803c",
    "sofa1": "a0442fbefdd68fae428bf315011b6b9642d4cdafa672c00803fe708d261bad59",
    "sofa2": "5a9de05ddf571cc42abcfb46644389d45710208b12e42a76e83a40f2016706da",
    "table1": "6d486d82a1162c15e2bf6153a5d3a33f234fe09a57b6e2b8ae527bfb023afdb7",
    "table2": "30930b46adc8e513fe58aeb5fb6988cd9424df4248c973352b306c32a231ac31",
    "table3": "4e9c33dd2e4324ddbe7f57f58860f06b4d776384cbce3369ca7434e3932651a1",
    "tub": "11a8bbdc32ae56b51dbaa30937cbb4ae21fb0a0e37e036c2eac5c4c911f8b016",
    "window1": "a675dc86da626a57cd105ba9135cbba79515b36ec89265ce5803a6b0c416cde2",
    "window2": "554bb41c6e2d6b6260c339ef489d9b4c8b814acafb75a51942b3280c33e49858",
}
DATASETS = {
    "icdar03": [
        Download(
            f"{ICDAR}/TrialTrain/scene.zip",
            "icdar03-train.zip",
            "9d86df514eb09dd693fb0b8c671ef54a0cfe02e803b1bbef9fc676061502eb94",
            "words.xml",
            "SceneTrialTrain",
        ),
        Download(
            f"{ICDAR}/TrialTest/scene.zip",
            "icdar03-test.zip",
            "dbc4b5fd5d04616b8464a1b42ea22db351ee22c2546dd15ac35611857ea111f8",
            "words.xml",
            "SceneTrialTest",
        ),
    ],
    "flickr27": [
        Download(
            "http://image.ntua.gr/iva/datasets/flickr_logos/flickr_logos_27_dataset.tar.gz",
            "flickr27.tar.gz",
            marker="flickr_logos_27_dataset_training_set_annotation.txt",
        )
    ],
    "context": [
        Download(
            "http://isis-data.science.uva.nl/jvgemert/images.tar.gz",
            "context.tar.gz",
            marker="ImageSets",
        )
    ],
    "sesyd-models": [
        Download(f"{SESYD}/{name}.tiff", f"{name}.tiff", digest)
        for name, digest in SESYD_MODELS.items()
    ],
}


def get(name: str, root: Path) -> Path:
    """Put a data set into root/name, unless it is there. The folder appears only when complete."""
    if name not in DATASETS:
        raise InputError(f"{name!r} cannot be downloaded: choose from {', '.join(DATASETS)}")
    target = root / name
    if target.exists() and any(target.iterdir()):
        return target
    copies = [_fetch(download, root / "downloads") for download in DATASETS[name]]
    with replacing(target) as partial:
        partial.mkdir()
        for download, copy in zip(DATASETS[name], copies, strict=True):
            if download.marker:
                _install(copy, download.marker, partial / download.into)
            else:
                shutil.copyfile(copy, partial / download.name)
    return target


def unpack(archive: Path, folder: Path) -> None:
    """Refuse, before writing anything, an archive that is too large or reaches out of `folder`."""
    try:
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                _vet(
                    archive,
                    ((member.filename, member.file_size, True) for member in zipped.infolist()),
                )
                zipped.extractall(folder)
        else:
            with tarfile.open(archive) as tarred:
                _vet(
                    archive,
                    (
                        (member.name, member.size, member.isfile() or member.isdir())
                        for member in tarred
                    ),
                )
                # Only the bytes: owners and modes are not wanted.
                for member in tarred:
                    if source := tarred.extractfile(member):
                        (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                        with (folder / member.name).open("wb") as file:
                            shutil.copyfileobj(source, file)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error) as error:
        raise InputError(
            f"{archive} is not a whole archive: delete it and try again, or put a good copy there"
        ) from error


def _vet(archive: Path, members: Iterable[tuple[str, int, bool]]) -> None:
    total = 0
    for count, (name, size, plain) in enumerate(members, 1):
        total += size
        if not plain or PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            raise InputError(
                f"{archive} holds {name!r}, a link or a path out of its folder: it was not unpacked"
            )
        if total > MAX_BYTES or count > MAX_FILES:
            raise InputError(
                f"{archive} is past the limit of {MAX_BYTES >> 30} GB or {MAX_FILES:,} "
                "files: it was not unpacked"
            )


def _install(archive: Path, marker: str, target: Path) -> None:
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        unpack(archive, Path(scratch))
        found = min(Path(scratch).rglob(marker), key=lambda path: len(path.parts), default=None)
        if not found:
            raise InputError(f"{archive} holds no {marker}, so it is not this data set")
        for inner in sorted(found.parent.glob("[!.]*.tar.gz")):  # FlickrLogos-27's images
            unpack(inner, found.parent)
            inner.unlink()
        for part in found.parent.iterdir():
            part.rename(target / part.name)


def _fetch(download: Download, folder: Path) -> Path:
    import pooch

    copy = folder / download.name
    if not copy.exists():
        try:
            with replacing(copy) as partial:
                pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=30, chunk_size=2**16)(
                    download.url, partial, None
                )
        except OSError as error:  # requests' errors are OSErrors
            raise InputError(
                f"could not download {download.url} ({type(error).__name__}): put a copy at "
                f"{copy} and run this again"
            ) from error
    with copy.open("rb") as file:
        if download.sha256 and hashlib.file_digest(file, "sha256").hexdigest() != download.sha256:
            raise InputError(
                f"{copy} does not have the known SHA-256: delete it and try again, or put a "
                "good copy there"
            )
    return copy
