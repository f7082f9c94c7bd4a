"""Pack the labelled photographs, or their transcripts, and fix the folds."""

from pathlib import Path

import numpy as np

from signsym.base import InputError
from signsym.config.data import dataset_name, locate
from signsym.config.photos import require_few_enough
from signsym.datasets.photos import read_photos, read_transcripts
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import write_json, write_pack
from signsym.learning.folds import assign_folds, consecutive_folds, require_classes
from signsym.photos.duplicates import group_files


def main(stage: Stage) -> None:
    slot, out = stage.params.photos, stage.out
    listed = read_photos(locate(slot.path))
    require_few_enough(len(listed))
    require_classes([label for photo in listed for label in photo.labels], slot.path)
    name, groups = dataset_name(slot.path), np.arange(len(listed))
    if slot.transcripts:
        texts = read_transcripts(locate(slot.transcripts))
        if missing := [photo.key for photo in listed if photo.key not in texts]:
            raise InputError(
                f"{slot.transcripts} has no row for {missing[0]} ({len(missing)} in all)"
            )
        write_json(out / "transcripts.json", [texts[photo.key] for photo in listed])
        name += f", transcripts from {Path(slot.transcripts).name} (not this project's OCR)"
    else:
        groups = group_files([photo.path for photo in listed])
        write_pack(out / "images.zip", enumerate(photo.path.read_bytes() for photo in listed))
    if listed[0].roles:
        roles, folds = np.array([photo.roles for photo in listed]), "its own division"
    else:
        divide = consecutive_folds if slot.consecutive else assign_folds
        fold = divide(np.array([photo.labels[0] for photo in listed]), groups, slot.folds)
        roles = np.where(fold[:, None] == np.unique(fold), "test", "train")
        folds = "folds that keep duplicates together"
    rows = [
        {"key": photo.key, "labels": photo.labels, "group": group, "roles": role}
        for photo, group, role in zip(listed, groups.tolist(), roles.tolist(), strict=True)
    ]
    write_json(out / "photos.json", rows)
    classes = len({label for photo in listed for label in photo.labels})
    size = f"{len(rows):,} images of {classes} classes; {folds}"
    write_json(out / "dataset.json", {"photos": {"name": name, "size": size}})
