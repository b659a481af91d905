"""How closely results agree with labels."""

import statistics


def share(flags):
    flags = list(flags)
    return f"{sum(flags)}/{len(flags)} = {sum(flags) / max(1, len(flags)):.3f}"


def spearman(pairs):
    def ranks(values):
        order = sorted(values)
        return [order.index(value) + order.count(value) / 2 for value in values]

    return statistics.correlation(*map(ranks, zip(*pairs, strict=True)))
