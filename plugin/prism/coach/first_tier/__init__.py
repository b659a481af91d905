"""The coach's first tier: patterns with fitted weights. It says whether a tip is possible, and can judge alone."""
