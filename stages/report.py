"""Every table and figure, ours beside the papers', and a verdict on each claim."""

from pathlib import Path

from signsym.config.params import load_params
from signsym.experiments.report.page import write_report
from signsym.experiments.report.results import Results

OUT = "reports/latest"
RAW = ("params.yaml", "signsym/report/templates")


def main(
    out: Path,
    ingest_scenes: Path,
    score_characters: Path,
    compare_readers: Path,
    measure_background: Path,
    ablate_cues: Path,
    study_reading: Path,
    time_steps: Path,
    draw_scenes: Path,
    ingest_photos: Path,
    score_photos: Path,
    draw_ranks: Path,
    study_fusion: Path,
    ingest_symbols: Path,
    degrade_symbols: Path,
    build_lattice: Path,
    evaluate_lattice: Path,
    compare_signatures: Path,
    vary_symbols: Path,
    recipe_reading: Path,
    recipe_photos: Path,
    recipe_symbols: Path,
) -> None:
    stages = [folder for folder in locals().values() if folder != out]
    params = load_params()
    write_report(
        out,
        Results.gather([*stages, Path("work/check_setup")]),
        params.study,
        params.changes(),
        "dvc repro",
    )
