"""The smoke profile through real DVC: caching, determinism, sweeps, the gate, and interruption."""

import json
import os
import re
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from scipy.special import softmax

from signsym import SymbolClassifier, TextReader, load_model
from signsym.config.params import load_params, read_yaml
from signsym.datasets.demo_photos import paint_shop
from signsym.datasets.demo_symbols import write_symbols
from signsym.datasets.photos import CONTEXT_CLASSES, read_photos
from signsym.datasets.scenes import read_scenes
from signsym.experiments.galois.samples import Samples
from signsym.experiments.tables import read_results
from signsym.io.files import write_whole
from signsym.io.images import encode
from signsym.io.packs import Pack, read_json
from signsym.symbols.samples import unpack_ink
from signsym.text.seeds import SeedModel
from tests.helpers import BIN, ROOT, records, run, signsym

pytestmark = pytest.mark.xdist_group("pipeline")


def dvc(project, *arguments, **options):
    return run(BIN / "dvc", *arguments, cwd=project, **options)


def ran(done):
    return set(re.findall(r"Running stage '(\w+)'", done.stdout)) - {
        "check_setup",
        "take_fingerprints",
    }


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
        if not path.name.startswith("timing") and "inputs" not in path.parts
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
    return shutil.copytree(finished, tmp_path / "a project", symlinks=True)


def test_a_finished_run_is_clean_and_galleries_stay_private(finished):
    dvc(finished, "status", "-q")
    assert "Running stage" not in dvc(finished, "repro").stdout
    assert run("git", "status", "--porcelain", cwd=finished).stdout == ""
    assert "gallery_" not in run("git", "ls-files", cwd=finished).stdout
    assert 'id="gallery_ranks"' in (finished / "reports/latest/index.html").read_text()


def test_the_papers_tables_are_metrics(finished):
    files = json.loads(dvc(finished, "metrics", "show", "--json").stdout)[""]["data"]
    shown = {key: value for file in files.values() for key, value in file["data"].items()}
    assert {
        "chars",
        "precision",
        "removed",
        "kept",
        "visual",
        "text",
        "fused",
        "rate",
        "turned",
    } < set(shown)
    assert list(shown["table_2"]) == [
        "tesseract_page",
        "tesseract_sparse",
        "border_seeds",
        "proposed",
    ]
    assert list(shown["fig_5"]) == CONTEXT_CLASSES[:3]
    assert [sum(map(len, shown[f"table_{n}"].values())) for n in ("II", "IV")] == [15, 15]
    assert shown["table_III"] and shown["table_V"] and shown["table_VI"]


def test_read_with_the_studys_model_gives_the_pipelines_words(finished):
    folder = finished / "work/generate_demo/scenes"
    tested = [folder / scene.key for scene in read_scenes(folder) if scene.split == "test"]
    model = finished / "work/recognise_text/reader.model"
    read = records(signsym("read", "--json", "--model", model, *tested))
    words = [[list(word.values()) for word in record["words"]] for record in read]
    assert any(words) and words == read_json(finished / "work/recognise_text/words.json")


def test_the_readers_fit_gives_the_pipelines_seeds(finished):
    folder = finished / "work/generate_demo/scenes"
    scenes = [scene for scene in read_scenes(folder) if scene.split == "train"]
    fitted = TextReader("smoke").fit([folder / s.key for s in scenes], [s.words for s in scenes])
    stored = SeedModel.load(finished / "work/fit_lines/seeds.model")
    np.testing.assert_equal(fitted.seeds.to_arrays(), stored.to_arrays())


def test_predict_with_the_studys_photo_model_gives_the_pipelines_scores(finished):
    tested = [
        p.path for p in read_photos(finished / "work/generate_demo/photos") if p.roles[0] == "test"
    ]
    model = finished / "work/classify_photos/photos.model"
    found = records(signsym("predict", model, *tested, "--json"))
    scores = [[record["scores"][name] for name in CONTEXT_CLASSES[:3]] for record in found]
    expected = softmax(Pack(finished / "work/classify_photos/scores.zip")["0/as set/fused"], axis=1)
    assert scores == pytest.approx(expected, abs=1e-4)


def test_fit_and_predict_give_the_pipelines_symbols(finished, tmp_path):
    samples, pages = (
        Samples(finished / "work/copy_symbols"),
        Pack(finished / "work/copy_symbols/pages.zip"),
    )
    (_, train, tests), model = samples.trials[0], finished / "work/build_lattice/trial-0.model"
    train, test = train[samples.real[train]], tests["occluded 10"]
    for i in (*train, *test):
        write_whole(tmp_path / f"{i}.png", encode(~unpack_ink(pages[i])))
    known, new = ([tmp_path / f"{i}.png" for i in rows] for rows in (train, test))
    fitted = SymbolClassifier(settings=load_params(finished / "params.yaml")).fit(
        known, samples.labels[train]
    )
    assert np.array_equal(fitted.predict_proba(new), load_model(model).predict_proba(new))
    counts = Pack(finished / "work/learn_dictionary/words.zip")["0/counts"][test]
    assert fitted.predict_proba(new) == pytest.approx(fitted.word_scores(counts))
    best = [
        next(iter(record["scores"]))
        for record in records(signsym("predict", model, *new, "--json"))
    ]
    rates = read_results(finished / "work/evaluate_lattice")["symbol_rates"]["lattice"]
    assert np.array_equal(best == samples.labels[test], rates["occluded 10"].found)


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
        ("work/generate_demo/symbols", "nowhere", "no such folder"),
        ("words: 120", "words: 0", "dictionary.words is 0"),
    ],
)
def test_bad_parameters_stop_the_run_before_any_result_goes(project, old, new, message):
    before = outputs(project)
    edit(project / "params.yaml", old, new)
    done = dvc(project, "repro", status=255)
    assert message in done.stderr.splitlines()[0] and "Traceback" not in done.stderr
    assert {name.parts[1] for name in before.keys() - outputs(project).keys()} == {"check_setup"}


def test_a_change_reruns_exactly_what_depends_on_it(project):
    write_symbols(project / "data/demo/symbols", 2)  # where an earlier release generated its own
    edit(project / "params.yaml", "edges: true", "edges: false")
    edit(project / "signsym/experiments/galois/variations.py", "TABLE_V =", "# Why\nTABLE_V =")
    write_whole(project / "signsym/lattice/__pycache__/new.nbi", "")
    photos = {"count_bigrams", "classify_photos", "score_photos", "photo_metrics"}
    assert ran(dvc(project, "repro")) == photos | {"vary_symbols", "table_metrics", "report"}
    assert len(list((project / "data/demo/symbols").iterdir())) == 2


def stale(project, **env):
    done = signsym("check", cwd=project, status=None, **env)
    assert done.returncode < 2, done.stderr
    return set(re.findall(r"^stage (\w+) +out of date", done.stdout, re.M))


def test_another_tesseract_or_language_file_outdates_reading_only(project, tmp_path):
    reading = {
        "recognise_text",
        "compare_readers",
        "study_reading",
        "read_photos",
        "classify_photos",
    }
    write_whole(
        tmp_path / "bin/tesseract",
        '#!/bin/sh\n[ "$1" = --version ] && echo tesseract 5.99.0 && exit\n'
        f'exec {shutil.which("tesseract")} "$@"\n',
    )
    (tmp_path / "bin/tesseract").chmod(0o755)
    assert reading == stale(project, PATH=f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    write_whole(tmp_path / "tessdata/eng.traineddata", "other weights")
    assert reading == stale(project, TESSDATA_PREFIX=str(tmp_path / "tessdata"))
    assert stale(project) == set()


def test_changed_data_is_noticed_even_with_the_same_size_and_time(project):
    write_symbols(legend := project.parent / "legend", 2)
    a, b = sorted(legend.iterdir())
    size = max(a.stat().st_size, b.stat().st_size)
    for file in (a, b):
        os.truncate(file, size)  # a PNG may have bytes after its end
    edit(project / "params.yaml", "work/generate_demo/symbols", "../legend")
    assert "ingest_symbols" in ran(dvc(project, "repro", "ingest_symbols"))
    for file, content, times in [(f, g.read_bytes(), f.stat()) for f, g in ((a, b), (b, a))]:
        file.write_bytes(content)
        os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "ingest_symbols" in stale(project)
    assert ran(dvc(project, "repro", "ingest_symbols")) == {"ingest_symbols"}
    write_symbols(legend, 3)
    assert ran(dvc(project, "repro", "ingest_symbols")) == {"ingest_symbols"}


def test_the_example_of_extending_runs_and_its_module_is_watched(project):
    page = (ROOT / "docs/extending.md").read_text()
    for name, code in re.findall(r"```python\n# (\S+\.py)\n(.*?)```", page, re.S):
        write_whole(project / name, code)
    commands = re.findall(r"```sh\n(.*?)```", page, re.S)
    done = run("sh", "-ec", "\n".join(commands), cwd=project, PATH=f"{BIN}:{os.environ['PATH']}")
    table = read_json(project / "metrics/text/table_2.json")["table_2"]
    assert table["mine:read"]["character rate"] > 10 and "table_2.mine:read" in done.stdout
    assert table["negative"]["character rate"] > 10
    write_whole(project / "helper.py", "def read(image):\n    return []\n")
    write_whole(project / "mine.py", "from helper import read\n")
    assert ran(dvc(project, "repro", "compare_readers")) == {"compare_readers"}
    edit(project / "helper.py", "return []", "return ()")
    assert ran(dvc(project, "repro", "compare_readers")) == {"compare_readers"}


def test_an_earlier_params_yaml_runs(project):
    earlier = ROOT / "tests/stored/params-format-1.yaml"
    shutil.copyfile(earlier, project / "params.yaml")
    dvc(project, "repro", "take_fingerprints")
    written = read_yaml(project / "params.yaml")
    assert {"look", "recogniser"} < set(written) and "direction" in written["surf"]
    assert load_params(project / "params.yaml") == load_params(earlier)
    assert "Params" not in dvc(project, "status").stderr


def test_the_gate_catches_a_lost_polarity(project):
    assert "Mode: exact" in signsym("check", cwd=project).stdout
    edit(
        project / "signsym/text/background.py",
        "        yield 255 - plane\n",
        "        yield plane\n",
    )
    assert "not up to date" in signsym("record", cwd=project, status=2).stderr
    dvc(project, "repro", "score_characters")
    command = "check", "--only", "score_characters", "--markdown", "pr.md", "--tolerant"
    done = signsym(*command, cwd=project, status=1)
    assert done.stdout.splitlines()[1].startswith("metrics / text / chars")
    assert "out of date" not in done.stdout and "Mode: tolerant" in done.stdout
    assert (project / "pr.md").read_text().startswith("**FAILED")


def test_a_sweep_shows_only_its_own_results_and_can_be_compared(project):
    dvc(project, "exp", "run", "-n", "rough", "-S", "background.threshold=0.9", "text_metrics")
    difference = json.loads(dvc(project, "metrics", "diff", "--json").stdout)
    assert difference["metrics/text/metrics.json"]["removed"]["diff"] > 0
    # The photographs were read with the other threshold; the symbols do not depend on it.
    assert read_json(project / "metrics/photos/metrics.json") == {}
    assert "metrics/symbols/metrics.json" not in difference
    plots = json.loads(dvc(project, "plots", "diff", "--json").stdout)
    assert len(plots["data"]) == 5 and not plots.get("errors")

    pairs = (("HEAD", "rough"), ("reports/smoke", "."))
    one, other = (records(signsym("compare", *pair, "--json", cwd=project))[0] for pair in pairs)
    metrics = {found["metric"]: found for found in one["metrics"]}
    assert {m["metric"]: m for m in other["metrics"]} == metrics
    assert one["params"] == {"background.threshold": [0.05, 0.9]} and "fused" in one["only_in_one"]
    removed = difference["metrics/text/metrics.json"]["removed"]["diff"]
    assert metrics["removed"]["difference"] == pytest.approx(removed, abs=0.02)
    assert metrics["rate"]["verdict"] == "same" and one["images"][0]["image"].endswith(".jpg")
    assert "| removed |" in signsym("compare", "HEAD", "--markdown", cwd=project).stdout

    table = signsym("sweep", "--csv", "--chart", "sweep.png", cwd=project).stdout.splitlines()
    assert [row.split(",")[:2] for row in table[1:]] == [["HEAD", "0.05"], ["rough", "0.9"]]
    assert (project / "sweep.png").is_file()


def test_queued_runs_use_their_own_code_and_find_outside_data(project):
    write_symbols(project.parent / "legend", 2)
    edit(project / "params.yaml", "work/generate_demo/symbols", "../legend")
    dvc(project, "exp", "run", "--queue", "-S", "dictionary.words=2,40", "symbol_metrics")
    edit(
        project / "signsym/symbols/recogniser.py",
        "class SymbolClassifier",
        "raise SystemExit('the live code')\nclass SymbolClassifier",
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
            "^(?!turned$|dictionary.words|typ)",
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
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # `pytest &` ignores it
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
    edit(project / "params.yaml", "work/generate_demo/photos", "data/mine")
    edit(project / "params.yaml", "step: 12", "step: 3")
    for stage in ("ingest_photos", "learn_vocabulary", "build_pyramids"):
        run("sh", "run", stage, cwd=project)
    pack = project / "work/build_pyramids/looks.bin"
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
        "work/generate_demo/photos",
        read_yaml(ROOT / "profiles/context.yaml")["photos"]["path"],
    )
    dvc(project, "repro", "photo_metrics")
    rows = json.loads((project / "work/ingest_photos/photos.json").read_text())
    tested = set((tmp_path / "sets/context/ImageSets/1/test.txt").read_text().split())
    assert [row["key"] for row in rows if row["roles"][1] == "test"] == [
        key for key in ids if key in tested
    ]
    assert {"Bakery", "Motel"} < set(read_json(project / "metrics/photos/fig_5.json")["fig_5"])
