"""A BIF file of any number of nodes."""


def chain_bif(size):
    """Write the chain n0 → n1 → …, with one block to a line."""
    lines = [f"variable n{i} {{ type discrete [2] {{ yes, no }}; }}" for i in range(size)]
    lines.append("probability (n0) { table 0.5, 0.5; }")
    for i in range(1, size):
        lines.append(f"probability (n{i} | n{i - 1}) {{ (yes) 0.9, 0.1; (no) 0.2, 0.8; }}")
    return "\n".join(lines).encode()
