"""Which of eight elements a prompt has, and how well they fit CRISP, COSTAR and CRISPE."""

from prism.frameworks.scoring import fit as fit  # docs/python.md names it
