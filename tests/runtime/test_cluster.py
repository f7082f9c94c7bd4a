import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from signsym.datasets.demo_photos import paint_scene
from signsym.datasets.demo_symbols import write_sheets
from signsym.io.files import write_whole
from signsym.io.images import encode
from signsym.runtime.parallel import each
from tests.helpers import BIN, records, run, signsym


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers, on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        ["scheduler", "--port", str(port)],
        *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2,
    ]
    logs = [tmp_path / f"{i}.log" for i in range(3)]
    processes = []
    for command, log in zip(commands, logs, strict=True):
        with log.open("w") as file:
            processes.append(
                subprocess.Popen([BIN / "dask", *command, *local], stderr=file, cwd=tmp_path)
            )
    try:
        deadline = time.monotonic() + 60
        while not all("Registered to" in log.read_text() for log in logs[1:]):
            assert time.monotonic() < deadline, logs[1].read_text()
            time.sleep(0.1)
        yield address, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_words_even_if_a_worker_is_killed(cluster, tmp_path):
    address, worker = cluster
    for i in range(130):
        write_whole(tmp_path / f"scenes/{i:03}.jpg", paint_scene((9, i))[0])
    command = [BIN / "signsym", "read", tmp_path / "scenes", "--json", "--profile", "smoke"]
    with subprocess.Popen(
        command,
        env=os.environ | {"SIGNSYM_SCHEDULER": address, "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        text=True,
    ) as reading:
        first = reading.stdout.readline()
        worker.send_signal(signal.SIGKILL)
        assert reading.poll() is None
        assert first + reading.stdout.read() == signsym(*command[1:]).stdout
    assert reading.returncode == 0


def test_stages_write_the_same_bytes_on_a_cluster(cluster, tmp_path):
    stages, outputs = ("ingest_photos", "learn_vocabulary", "build_pyramids"), []
    signsym("init", project := tmp_path / "project", "--profile", "smoke")
    run("sh", "run", "generate_demo", cwd=project)
    for address in ("", cluster[0]):
        for stage in stages:
            run("sh", "run", stage, cwd=project, SIGNSYM_SCHEDULER=address)
        outputs.append(
            {path: path.read_bytes() for path in project.glob("work/[!.]*/*.*") if path.is_file()}
        )
    assert outputs[0] == outputs[1] and len(outputs[0]) > len(stages)


def test_local_workers_follow_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SIGNSYM_JOBS", "2")
    for name in "ab":
        write_whole(tmp_path / name / "file", name)
        monkeypatch.chdir(tmp_path / name)
        assert list(each(Path.read_text, [Path("file")] * 2, "", size=1)) == [name] * 2


def test_an_image_that_kills_its_workers_is_named_and_the_rest_are_read(tmp_path):
    import dask
    from distributed import LocalCluster

    reader = "import os\ndef read(image):\n    return [] if image.any() else os._exit(1)\n"
    write_whole(tmp_path / "deadly.py", reader)
    for name, shade in (("a", 9), ("b", 0), ("c", 9)):
        write_whole(tmp_path / f"{name}.png", encode(np.full((20, 20), shade, np.uint8)))
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster,
    ):
        command = "read", ".", "--json", "--set", "reader.engine=deadly:read"
        done = signsym(
            *command, cwd=tmp_path, status=1, SIGNSYM_SCHEDULER=cluster.scheduler_address
        )
    assert ["error" in record for record in records(done)] == [False, True, False]
    assert "b.png: it killed the workers" in done.stderr and "Traceback" not in done.stderr


def test_find_gives_the_same_symbols_on_a_cluster(cluster, symbol_model, tmp_path):
    write_sheets(tmp_path / "plans", 6, 2, 0)
    command = "find", symbol_model, tmp_path / "plans", "--json"
    found = records(signsym(*command, SIGNSYM_SCHEDULER=cluster[0]))
    assert found[0]["symbols"] and found == records(signsym(*command))
