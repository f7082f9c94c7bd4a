import os

from PIL import Image

from signsym.io.folders import list_images


def listed(folder, *names):
    for name in names:
        (folder / name).write_text("BMW, P1 and other notes")
    return {path.name for path in list_images(folder)}


def test_images_that_cannot_be_read_are_listed(tmp_path):
    names = {"a.CR2", "a.svg", "a.psd", "a.jxl", "a.dwg", "a.pdf", "a.jp2", "a.heic"}
    assert listed(tmp_path, *names) == names


def test_images_are_known_under_any_name(tmp_path):
    kinds = ["JPEG", "PNG", "TIFF", "BMP", "GIF", "WEBP", "PPM", "PDF", "JPEG2000", "AVIF"]
    for i, kind in enumerate(kinds):
        for name in (f"scan{i}", f"scan.00{i}"):
            Image.new("RGB", (8, 8)).save(tmp_path / name, kind)
    assert len(listed(tmp_path)) == 20


def test_other_files_are_passed_over(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert not listed(tmp_path, "README", "a.txt", "a.csv", "a.xml", "a.model", "Thumbs.db")


def test_saved_pictures_are_not_input(tmp_path):
    Image.new("L", (8, 8)).save(tmp_path / "scan", "PNG")
    saved = ["a.jpg.text.png", "a.JPG.2.words.png", "b.pdf.12.why.png", "scan.text.png"]
    own = {"text.png", "shop.text.png", "v1.2.why.png"}
    assert listed(tmp_path, *saved, *own) == {"scan", *own}
