from itertools import combinations
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg

from signsym.base import InputError
from signsym.lattice import Context, Lattice, draw_hasse, write_diagram
from signsym.lattice.fonts import fonts_for

pytestmark = pytest.mark.filterwarnings("error:Glyph")  # Matplotlib drew an empty box


@pytest.fixture
def installed(monkeypatch):
    """The machine's fonts, as a list to fill."""
    paths = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    return paths


def test_the_diagram_names_everything_once():
    context = Context([[1, 1, 0], [0, 1, 1]], ["duck", "sea lion"], ["flies", "$x^$", "bärks"])
    labels = [text.get_text() for text in draw_hasse(Lattice(context)).axes[0].texts]
    assert sorted(labels) == sorted(context.objects + context.attributes)


@pytest.mark.parametrize(
    "name",
    ["W" * 60, "a name of many words " * 3, "会游泳的动物" * 5, "يعيش في الماء", "पानी में रहता है"],
)
def test_labels_neither_overprint_nor_leave_the_figure(name):
    if fonts_for(name)[1]:
        pytest.skip("no font for this script is installed")
    table = np.random.default_rng(0).random((16, 9)) < 0.3
    names = [f"{i} {name}" for i in range(25)]
    figure = draw_hasse(Lattice(Context(table, names[:16], names[16:])))
    figure.set_dpi(150)
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in figure.axes[0].texts]
    assert len(boxes) > 15
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_a_script_without_a_font_is_refused_or_left_as_text(tmp_path, installed):
    lattice = Lattice(Context([[1]], ["鸭"]))
    with pytest.raises(InputError, match="9E2D"):
        write_diagram(lattice, tmp_path / "a.png")
    write_diagram(lattice, tmp_path / "a.svg")
    assert ">鸭</text>" in (tmp_path / "a.svg").read_text("utf-8")
    assert not (tmp_path / "a.png").exists()


def test_an_installed_font_fills_in(tmp_path, installed):
    (tmp_path / "broken.ttf").write_text("no font")
    stix = Path(matplotlib.get_data_path(), "fonts/ttf/STIXGeneral.ttf")
    installed += [str(tmp_path / "broken.ttf"), str(stix)]
    assert fonts_for("aⒶ") == (["DejaVu Sans", "STIXGeneral"], set())
    write_diagram(Lattice(Context([[1]], ["aⒶ"])), tmp_path / "a.png")


def test_names_stay_text_in_dot(tmp_path):
    context = Context([[1], [0]], ['"]; 7 -> 8 \\', "\\N\n&lt;"], ["水"])
    write_diagram(Lattice(context), tmp_path / "a.dot")
    assert (tmp_path / "a.dot").read_text("utf-8").splitlines()[3:] == [
        r'  0 [label="(2)\n\\N &amp;lt;"];',
        r'  1 [label="水\n(1)\n\"]; 7 -> 8 \\"];',
        "  0 -> 1;",
        "}",
    ]
