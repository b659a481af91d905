"""The live coach: what kind a prompt is, its PQ, and the one tip worth giving."""

from prism.coach.conversation import Conversation, replay
from prism.coach.verdict import REQUESTS, Evidence, Kind, Tip, Verdict
from prism.coach.warm import warm_up

__all__ = ["REQUESTS", "Conversation", "Evidence", "Kind", "Tip", "Verdict", "replay", "warm_up"]
