"""Our reading of Con-Text's reference [5]: seeds on the border, and saliency for the forest."""

import cv2
import numpy as np

from signsym.base import Array
from signsym.io.images import Source
from signsym.text.background import remove_background
from signsym.text.cues import boundary_prior, colour_boosting, curvature
from signsym.text.pages import Page, make_pages
from signsym.text.readers import tesseract
from signsym.text.views import View, load_photograph


class Engine(tesseract.Engine):
    def load(self, source: Source) -> Array:
        return load_photograph(source, self.params.features.side)

    def prepare(self, image: Array) -> list[Page]:
        params = self.params
        edges = boundary_prior(colour_boosting(image)).astype(np.float32)
        edges += boundary_prior(curvature(image))
        saliency = cv2.GaussianBlur(edges, (0, 0), params.features.step)
        only_border = params.background.but(threshold=0, border=True)
        residuals = [
            residual * (saliency > saliency.mean())
            for residual in remove_background(image, np.ones((1, 1)), only_border)
        ]
        textness = saliency / max(saliency.max(), 1)
        return make_pages(
            [View.of(residuals, params.lines)], textness, self.seeds.weights, params.lines
        )[0]
