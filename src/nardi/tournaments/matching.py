"""The cheapest way to pair players off, by NetworkX's maximum-weight matching."""

Pair = tuple[int, int]


def pair_of(first: int, second: int) -> Pair:
    """The same for either order."""
    return (first, second) if first < second else (second, first)


def cheapest_matching(costs: dict[Pair, int]) -> list[Pair]:
    """As many of these pairs as can play at once, at the least total cost."""
    if not costs:
        return []
    import networkx  # slow to import, and most servers never pair a round

    graph, most = networkx.Graph(), max(costs.values()) + 1
    graph.add_weighted_edges_from((*pair, most - cost) for pair, cost in costs.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted(pair_of(*pair) for pair in matching)
