import json
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


def run(*command, cwd=None, status=0, **env):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert status is None or done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def signsym(*arguments, **options):
    return run(BIN / "signsym", *arguments, **options)


def refusal(*arguments, **options):
    """The one line with which a command refuses to start."""
    (line,) = signsym(*arguments, status=2, **options).stderr.splitlines()
    return line


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def sign(text="BAKERY", ink=(20, 20, 20), paper=(235, 235, 235)):
    """A 640 x 480 photograph of one word, which starts near (110, 200)."""
    image = np.full((480, 640, 3), paper, np.uint8)
    return cv2.putText(image, text, (110, 270), cv2.FONT_HERSHEY_DUPLEX, 3, ink, 6, cv2.LINE_AA)
