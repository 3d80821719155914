"""Randomness that depends on the configured seed and on what is drawn for, never on job order."""

import hashlib

import numpy as np


def derive_seed(seed: int, *identity: str | int) -> int:
    """Return a 32-bit seed for one purpose, such as ``derive_seed(seed, "split", "hsa", 3)``."""
    text = "\0".join(map(str, (seed, *identity)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=4).digest(), "little")


def generator(seed: int, *identity: str | int) -> np.random.Generator:
    """Return a generator seeded by :func:`derive_seed`."""
    return np.random.default_rng(derive_seed(seed, *identity))
