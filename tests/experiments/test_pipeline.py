"""The smoke profile through real DVC: caching, determinism, sweeps, the gate, and interruption."""

import json
import os
import re
import shutil
import signal
import subprocess
import time

import pytest

from signsym.config.params import read_yaml
from signsym.datasets.demo_photos import paint_shop
from signsym.datasets.demo_symbols import write_symbols
from signsym.datasets.photos import CONTEXT_CLASSES, read_photos
from signsym.experiments.tables import read_table
from signsym.io.files import write_whole
from tests.helpers import BIN, ROOT, run, signsym

pytestmark = pytest.mark.xdist_group("pipeline")


def dvc(project, *arguments, **options):
    return run(BIN / "dvc", *arguments, cwd=project, **options)


def ran(done):
    return set(re.findall(r"Running stage '(\w+)'", done.stdout)) - {"check_setup"}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def commit(project):
    run("git", "add", "-A", cwd=project)
    run("git", "commit", "-qm", "Results", cwd=project)


def outputs(project):
    files = (
        path
        for folder in ("work", "metrics")
        for path in (project / folder).rglob("*.*")
        if path.is_file()
    )
    return {
        path.relative_to(project): path.read_bytes()
        for path in files
        if not path.name.startswith("timing_")
    }


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = tmp_path_factory.mktemp("smoke") / "a project"
    signsym("init", project, "--profile", "smoke")
    dvc(project, "repro")
    signsym("record", cwd=project)
    commit(project)
    return project


@pytest.fixture
def project(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "a project")


def test_a_second_run_reruns_no_method_and_galleries_stay_private(project):
    assert ran(dvc(project, "repro")) == set()
    assert run("git", "status", "--porcelain", cwd=project).stdout == ""
    assert "gallery_" not in run("git", "ls-files", cwd=project).stdout
    assert 'id="gallery_ranks"' in (project / "reports/latest/index.html").read_text()


def test_a_forced_run_with_two_workers_gives_the_same_bytes(project, finished):
    done = dvc(project, "repro", "--force", SIGNSYM_JOBS="2")
    before, after = outputs(finished), outputs(project)
    assert len(ran(done)) > 30
    assert [name for name in before if before[name] != after[name]] == []
    assert "\r" not in done.stderr and "it/s" not in done.stderr  # no bars in a log


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  trees:", "  tres:", "did you mean trees"),
        ("data/demo/symbols", "nowhere", "no such folder"),
        ("words: 40", "words: 0", "dictionary.words is 0"),
    ],
)
def test_bad_parameters_stop_the_run_before_any_result_goes(project, old, new, message):
    before = outputs(project)
    edit(project / "params.yaml", old, new)
    done = dvc(project, "repro", status=255)
    assert message in done.stderr.splitlines()[0] and "Traceback" not in done.stderr
    assert {name.parts[1] for name in before.keys() - outputs(project).keys()} == {"check_setup"}


def test_a_change_reruns_exactly_what_depends_on_it(project):
    edit(project / "params.yaml", "edges: true", "edges: false")
    assert (
        {"count_bigrams", "classify_photos", "report"}
        <= ran(dvc(project, "repro"))
        <= {
            "count_bigrams",
            "classify_photos",
            "score_photos",
            "photo_metrics",
            "draw_ranks",
            "recipe_photos",
            "study_fusion",
            "report",
        }
    )
    edit(
        project / "signsym/experiments/galois/variations.py", "TABLE_V =", "# A comment\nTABLE_V ="
    )
    write_whole(project / "signsym/lattice/__pycache__/new.nbi", "")
    assert ran(dvc(project, "repro")) == {"vary_symbols", "report"}


def test_another_tesseract_reruns_reading_only(project, tmp_path):
    write_whole(
        tmp_path / "bin/tesseract",
        '#!/bin/sh\n[ "$1" = --version ] && echo tesseract 5.99.0 && exit\n'
        f'exec {shutil.which("tesseract")} "$@"\n',
    )
    (tmp_path / "bin/tesseract").chmod(0o755)
    done = dvc(
        project,
        "repro",
        "score_characters",
        "symbol_metrics",
        PATH=f"{tmp_path / 'bin'}:{os.environ['PATH']}",
    )
    assert ran(done) == {"recognise_text"}


def test_the_gate_catches_a_lost_polarity(project):
    assert "Passed" in signsym("check", cwd=project).stdout
    edit(
        project / "signsym/text/background.py",
        "        yield 255 - plane\n",
        "        yield plane\n",
    )
    assert "out of date" in signsym("check", cwd=project, status=1).stdout
    assert "not up to date" in signsym("record", cwd=project, status=2).stderr
    dvc(project, "repro", "score_characters")
    done = signsym(
        "check", "--only", "score_characters", "--markdown", "pr.md", cwd=project, status=1
    )
    assert "reading / proposed / character rate" in done.stdout and "out of date" not in done.stdout
    assert (project / "pr.md").read_text().startswith("**FAILED")


def test_the_gate_refuses_other_parameters_and_edited_metrics(project):
    edit(project / "params.yaml", "neighbours: 10", "neighbours: 9")
    dvc(project, "repro", "symbol_metrics")
    assert (
        "parameter lattice.neighbours"
        in signsym("check", "--only", "symbol_metrics", cwd=project, status=1).stdout
    )
    (project / "metrics/symbols/metrics.json").write_text('{"rate": NaN}')
    assert re.search(
        r"symbols / rate .* nan",
        signsym("check", "--only", "symbol_metrics", cwd=project, status=1).stdout,
    )


def test_a_sweep_shows_in_dvcs_own_tables(project):
    dvc(project, "exp", "run", "-S", "background.threshold=0.9", "text_metrics")
    difference = json.loads(dvc(project, "metrics", "diff", "--json").stdout)
    assert list(difference) == ["metrics/text/metrics.json"]
    assert difference["metrics/text/metrics.json"]["removed"]["diff"] > 0
    assert max(map(len, dvc(project, "metrics", "show").stdout.splitlines())) < 130
    assert "background.threshold" in dvc(project, "exp", "show", "--only-changed", "--csv").stdout
    plots = json.loads(dvc(project, "plots", "diff", "--json").stdout)
    assert len(plots["data"]) == 5 and not plots.get("errors")


def test_queued_runs_use_their_own_code_and_find_outside_data(project):
    write_symbols(project.parent / "legend", 2)
    edit(project / "params.yaml", "data/demo/symbols", "../legend")
    dvc(project, "exp", "run", "--queue", "-S", "dictionary.words=2,40", "symbol_metrics")
    edit(
        project / "signsym/symbols/classifier.py",
        "SHARPNESS =",
        "raise SystemExit('the live code')\nSHARPNESS =",
    )
    dvc(
        project,
        "exp",
        "run",
        "--run-all",
        "--jobs",
        "2",
        PYTHONPATH=str(project),
        PYTHONSAFEPATH="1",
        PATH=f"{BIN}:{os.environ['PATH']}",
    )
    header, *rows = (
        line.split(",")
        for line in dvc(
            project,
            "exp",
            "show",
            "--only-changed",
            "--csv",
            "--drop",
            "^(?!turned|dictionary.words|typ)",
        ).stdout.split()
    )
    turned = {
        row[header.index("dictionary.words")]: float(row[header.index("turned")])
        for row in rows[2:]
    }
    assert turned["2"] < turned["40"]


def interrupted(project, stage, how):
    """Run a stage until it has finished some batches, and then signal it."""
    process = subprocess.Popen(
        ["sh", "run", stage],
        cwd=project,
        env=os.environ | {"SIGNSYM_JOBS": "2"},
        start_new_session=True,
        stderr=subprocess.PIPE,
        text=True,
    )
    old = set(project.glob(f"work/.unfinished/{stage}/*/0/[0-9]*"))
    while not set(project.glob(f"work/.unfinished/{stage}/*/0/[0-9]*")) - old:
        assert process.poll() is None
        time.sleep(0.005)
    if how == "worker":
        run("pkill", "-KILL", "-P", process.pid, "-f", "LokyProcess")
    else:
        os.killpg(process.pid, how)
    return process.communicate()[1], sorted(project.glob(f"work/.unfinished/{stage}/*/0/[0-9]*"))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL, "worker"])
def test_an_interrupted_stage_resumes_but_only_under_the_same_parameters(project, how):
    for i in range(400):
        write_whole(project / f"data/mine/{i % 2}/{i}.jpg", paint_shop((i % 2, i), 0))
    edit(project / "params.yaml", "data/demo/photos", "data/mine")
    edit(project / "params.yaml", "step: 12", "step: 3")
    for stage in ("ingest_photos", "learn_vocabulary", "build_pyramids"):
        run("sh", "run", stage, cwd=project)
    pack = project / "work/build_pyramids/pyramids.bin"
    whole = pack.read_bytes()
    shutil.rmtree(pack.parent)

    message, saved = interrupted(project, "build_pyramids", how)
    assert not pack.parent.exists() and "Traceback" not in message
    stamp = saved[0].stat().st_mtime_ns
    interrupted(project, "build_pyramids", signal.SIGKILL)
    assert saved[0].stat().st_mtime_ns == stamp  # not worked out again
    run("sh", "run", "build_pyramids", cwd=project)
    assert pack.read_bytes() == whole

    _, saved = interrupted(project, "build_pyramids", how)
    edit(project / "params.yaml", "step: 3", "step: 4")
    interrupted(project, "build_pyramids", signal.SIGKILL)
    assert not saved[0].exists()


def test_the_context_profile_on_the_real_lists_with_generated_photographs(project, data, tmp_path):
    """The real folds, cut to eight ids a class."""
    shutil.unpack_archive(data / "context/ImageSets.tar.xz", tmp_path / "sets/context")
    photos = read_photos(tmp_path / "sets/context")
    ids = sorted(
        photo.key
        for name in CONTEXT_CLASSES
        for photo in [p for p in photos if name in p.labels][:8]
    )
    for path in (tmp_path / "sets/context").glob("ImageSets/*/*_*.txt"):
        kept = dict(line.split() for line in path.read_text().splitlines())
        path.write_text("".join(f"{key}\t{kept[key]}\n" for key in ids if key in kept))
    for i, key in enumerate(ids):
        write_whole(
            tmp_path / f"sets/context/JPEGImages/{key}.jpg", paint_shop((i % 28, i), 0, 160)
        )
    (project / "data/sets").symlink_to(tmp_path / "sets")
    edit(
        project / "params.yaml",
        "data/demo/photos",
        read_yaml(ROOT / "profiles/context.yaml")["photos"]["path"],
    )
    dvc(project, "repro", "photo_metrics")
    rows = json.loads((project / "work/ingest_photos/photos.json").read_text())
    tested = set((tmp_path / "sets/context/ImageSets/1/test.txt").read_text().split())
    assert [row["key"] for row in rows if row["roles"][1] == "test"] == [
        key for key in ids if key in tested
    ]
    assert {"Bakery", "Motel"} < set(
        read_table(project / "work/score_photos/photo_classes.csv").index
    )
    assert list(json.loads((project / "metrics/photos/metrics.json").read_text())) == [
        "visual",
        "text",
        "fused",
    ]
