import numpy as np
import pytest
from PIL import Image, ImageDraw

from signsym import TextReader
from signsym.datasets.demo_photos import paint_scene, write_scenes
from signsym.datasets.painting import _font
from signsym.datasets.scenes import read_scenes
from signsym.text.arcs import fit_arc


def printed(text, degrees=0, size=44, shape=(800, 600)):
    image, font = Image.new("L", shape, 235), _font("DejaVuSans-Bold", size)
    middle = shape[0] / 2, shape[1] / 2
    ImageDraw.Draw(image).text(middle, text, 30, font, "mm", size // 4, "center")
    return np.asarray(image.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=235))


def texts(images, reader=None):
    return [" ".join(w.text for w in words) for words in (reader or TextReader()).read(images)]


def test_text_is_read_at_any_angle_and_its_outline_runs_with_it():
    angles = [5, 30, -55, 90, -90, 180]
    read = TextReader().read([printed("GARDEN CENTRE\nOPEN DAILY", angle) for angle in angles])
    for angle, words in zip(angles, read, strict=True):
        assert [word.text for word in words] == ["GARDEN", "CENTRE", "OPEN", "DAILY"]
        run = (words[0].outline[1] - words[0].outline[0]) @ (1, -1j)
        assert abs(np.angle(run / np.exp(1j * np.radians(angle)))) < 0.1


def test_stacked_letters_lone_digits_and_signs_are_text():
    images = [printed("M\nO\nT\nE\nL"), printed("4", size=150), printed("SALT & PEPPER 30 % OFF")]
    assert texts(images) == ["MOTEL", "4", "SALT & PEPPER 30 % OFF"]


def test_small_print_needs_the_closer_views():
    notice = printed("Deliveries at the rear", size=20, shape=(3000, 2000))
    assert texts([notice]) == ["Deliveries at the rear"]
    assert texts([notice], TextReader(settings={"lines": {"largest": 0}})) == [""]


def test_an_arc_is_fitted_to_a_circle():
    arc = fit_arc(300 + 200j + 80 * np.exp(1j * np.linspace(-3, -0.2, 9)), bent=True)
    assert 1 / arc.curvature == pytest.approx(80)
    assert arc.to_image(np.array(80j)) == pytest.approx(300 + 200j)


def test_a_reading_does_not_depend_on_its_batch():
    files, reader = [paint_scene((0, 1, i))[0] for i in range(3)], TextReader().variant()
    assert reader.read_batch(files) == [reader.read_batch([file])[0] for file in files]


def test_four_demo_scenes_train_a_reader(tmp_path):
    write_scenes(tmp_path / "scenes", 4, 0)
    train = [scene for scene in read_scenes(tmp_path / "scenes") if scene.split == "train"]
    assert max(len(word.polygon) for scene in train for word in scene.words) > 4
    files = [tmp_path / "scenes" / scene.key for scene in train]
    reader = TextReader("smoke").fit(files, [scene.words for scene in train])
    assert texts([printed("BAKERY", size=90)], reader) == ["BAKERY"]
