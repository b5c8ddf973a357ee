"""Tools for studying one position: the cube in depth, the 21 rolls, races and match equities."""
