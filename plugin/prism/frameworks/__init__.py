"""Which of eight elements a prompt has, and how well they fit CRISP, COSTAR and CRISPE."""

from prism.frameworks.elements import Element, Thresholds
from prism.frameworks.scoring import FRAMEWORKS, Fit, fit

__all__ = ["FRAMEWORKS", "Element", "Fit", "Thresholds", "fit"]
