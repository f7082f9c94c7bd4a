"""The peer of `signsym read`: one pytesseract call an image, at the same size, on every core."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytesseract
from PIL import Image


def read(path: str) -> str:
    image = Image.open(path).convert("RGB")
    scale = 640 / max(image.size)
    image = image.resize((round(image.width * scale), round(image.height * scale)))
    return json.dumps({"path": path, "text": pytesseract.image_to_string(image, config="--psm 11")})


if __name__ == "__main__":
    os.environ["OMP_THREAD_LIMIT"] = "1"
    print(*ThreadPoolExecutor(os.cpu_count()).map(read, sys.argv[1:]), sep="\n")
