import cv2
import numpy as np
import pytest
from mahotas.features import surf as mahotas_surf
from scipy.spatial.distance import cdist
from skimage import data as photographs

from signsym.symbols.points import harris
from signsym.symbols.surf import dominant_orientation, haar_responses, surf

Y, X = np.mgrid[:100, :100].astype(np.float32)
CAMERA = cv2.GaussianBlur(photographs.camera(), (0, 0), 1)


@pytest.mark.parametrize("half", [1, 2, 5])
def test_haar_responses_of_a_ramp(half):
    # Each of the 2h² pixels on one side lies h pixels from its partner on the other.
    dx, dy = haar_responses(3 * X - Y, half)
    assert (dx[50, 50], dy[50, 50]) == (3 * 2 * half**3, -2 * half**3)


def test_haar_responses_of_a_step():
    dx, dy = haar_responses((X >= 50).astype(np.float32), 2)
    assert dx[50, 47:54].tolist() == [0, 0, 4, 8, 4, 0, 0]
    assert not dy.any()


def test_the_descriptor_of_a_ramp_is_its_gaussian_window():
    along = np.exp(-((np.arange(20) - 9.5) ** 2) / (2 * 3.3**2)).reshape(4, 5).sum(axis=1)
    expected = (np.outer(along, along)[..., None] * (3, -1, 3, 1)).ravel()
    assert surf(3 * X - Y, [[50, 50]], 2, [0])[0] == pytest.approx(
        expected / np.linalg.norm(expected), abs=1e-5
    )


@pytest.mark.parametrize("angle", [-2.5, 0, 1, 3])
def test_the_orientation_of_a_ramp(angle):
    found = dominant_orientation(X * np.cos(angle) + Y * np.sin(angle), np.array([[50.0, 50]]), 2)
    assert found[0] == pytest.approx(angle, abs=1e-3)


def moved(degrees, scale):
    points = cv2.goodFeaturesToTrack(CAMERA[140:372, 140:372], 100, 0.01, 8).reshape(-1, 2) + 140
    move = cv2.getRotationMatrix2D((256, 256), degrees, scale)
    return points, cv2.warpAffine(CAMERA, move, (512, 512)), points @ move[:, :2].T + move[:, 2]


def matched(a, b):
    return np.mean(cdist(a, b).argmin(axis=1) == np.arange(len(a)))


@pytest.mark.parametrize(
    ("degrees", "scale"), [(30, 1), (90, 1), (200, 1), (0, 2 / 3), (45, 4 / 3)]
)
def test_descriptors_repeat_under_rotation_and_scale_as_well_as_mahotas(degrees, scale):
    points, image, others = moved(degrees, scale)

    def theirs(grey, places, size):
        rows = np.column_stack([places[:, ::-1], np.tile([size, 1, 1], (len(places), 1))])
        return mahotas_surf.descriptors(grey.astype(float), rows, descriptor_only=True)

    ours = matched(surf(CAMERA, points, 3), surf(image, others, 3 * scale))
    peer = theirs(CAMERA, points, 3), theirs(image, others, 3 * scale)
    assert len(peer[0]) == len(peer[1]) == len(points)
    assert ours > 0.8
    assert ours >= matched(*peer) - 0.05


def test_harris_finds_a_squares_corners_first():
    square = np.zeros((90, 90), np.uint8)
    square[20:70, 30:60] = 255
    corners = np.array([[30, 20], [59, 20], [30, 69], [59, 69]])
    distances = cdist(harris(square, 12), corners)
    assert distances.min(axis=1).max() < 7
    assert distances.min(axis=0).max() < 4
