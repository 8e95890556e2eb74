"""Finds boxes by listing the elements of each one."""

import itertools
import math

SCRIPT = """
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: !transform.any_op) {{
    {}
    transform.yield
  }}
}}"""


def tensor(dims):
    return f"tensor<{''.join(f'{dim}x' for dim in dims)}f32>"


def progressions(dim, strides):
    """Every offset, size and stride that stays within `dim`."""
    return [
        (offset, size, stride)
        for offset in range(dim)
        for size in range(1, dim + 1)
        for stride in strides
        if 0 <= offset + (size - 1) * stride < dim
    ]


def elements(dims, box):
    """The flat positions that `box` takes, in order."""
    flat = [0]
    for dim, (offset, size, stride) in zip(dims, box, strict=True):
        assert 0 <= offset < dim and 0 <= offset + (size - 1) * stride < dim, f"{box} is not within {dims}"
        flat = [row * dim + offset + k * stride for row in flat for k in range(size)]
    return tuple(flat)


def boxes(dims, sign=1):
    """Every box whose strides all have this sign, once."""
    axes = [
        [axis for axis in progressions(dim, range(sign, sign * (dim + 1), sign)) if axis[1] > 1 or axis[2] == sign]
        for dim in dims
    ]
    return itertools.product(*axes)


def groups(largest_dim, largest_volume):
    for rank in (2, 3, 4):
        for dims in itertools.product(range(1, largest_dim + 1), repeat=rank):
            if math.prod(dims) <= largest_volume:
                yield dims
