"""The live coach: what kind a prompt is, its PQ, and the one tip worth giving."""
