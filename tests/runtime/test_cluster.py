import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from signsym.datasets.demo_photos import paint_scene
from signsym.io.files import write_whole
from signsym.runtime.parallel import each
from tests.helpers import BIN, run, signsym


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
