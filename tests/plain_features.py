"""The sequence features as plain loops over text: oracles for the tests, peers for the benchmark."""

from collections import Counter
from itertools import product
from math import exp, log, log2, nan

WORDS = {k: ["".join(word) for word in product("ACGU", repeat=k)] for k in (1, 2, 3)}
STEPS = {
    "AA": -1.00,
    "UU": -1.00,
    "AU": -0.88,
    "UA": -0.58,
    "CA": -1.45,
    "UG": -1.45,
    "GU": -1.44,
    "AC": -1.44,
    "CU": -1.28,
    "AG": -1.28,
    "GA": -1.30,
    "UC": -1.30,
    "CG": -2.17,
    "GC": -2.24,
    "GG": -1.84,
    "CC": -1.84,
}
RT = 1.98720e-3 * 310.15


def words(sequence, k):
    return [word for i in range(len(sequence) - k + 1) if "N" not in (word := sequence[i : i + k])]


def shares(sequence, k):
    found = words(sequence, k)
    return {word: count / len(found) for word, count in Counter(found).items()}


def kmers(sequence):
    row = {}
    for k, vocabulary in WORDS.items():
        p = shares(sequence, k)
        for word in vocabulary:
            row[word] = p.get(word, 0) if p else nan
    return row


def information(sequence):
    """Needs a sequence with at least one triplet."""
    row = {"DKL": sum(p * log2(p / 0.25) for p in shares(sequence, 1).values())}
    for k, name in (2, "MI"), (3, "CMI"):
        joint, heads, tails, middles = shares(sequence, k), Counter(), Counter(), Counter()
        for word, p in joint.items():
            heads[word[:-1]] += p
            tails[word[1:]] += p
            middles[word[1:-1]] += p
        for word in WORDS[k]:
            p = joint.get(word, 0)
            row[f"{name}_{word}"] = p and p * log2(
                p * middles[word[1:-1]] / (heads[word[:-1]] * tails[word[1:]])
            )
        row[name] = sum(row[f"{name}_{word}"] for word in joint)
        row[f"Shannon{k}"] = -sum(p * log2(p) for p in joint.values())
        weights = [p * exp(-sum(STEPS[step] for step in words(word, 2)) / RT) for word, p in joint.items()]
        total = sum(weights)
        row[f"Gibbs{k}"] = -sum(weight / total * log(weight / total) for weight in weights)
    return row


def markov_chain(sequences, order):
    return Counter(word for sequence in sequences for word in words(sequence, order + 1))


def markov_score(sequence, chain, order):
    p_word, p_base, score = shares(sequence, order + 1), shares(sequence, 1), 0
    for word in words(sequence, order + 1):
        transition = (chain[word] + 0.001) / (sum(chain[word[:-1] + base] for base in "ACGU") + 0.004)
        score += p_word[word] * log2(transition / p_base[word[-1]])
    return score


def profile_score(sequence, motif):
    columns = [dict(zip("ACGU", column, strict=True), N=0) for column in motif.frequencies.tolist()]
    return max(
        sum(
            column[base]
            for column, base in zip(columns[max(-shift, 0) :], sequence[max(shift, 0) :], strict=False)
        )
        for shift in range(min(len(sequence) - len(columns), 0), max(len(sequence) - len(columns), 0) + 1)
    )


def random_sequences(rng, count, shortest=60, longest=130, letters="ACGU"):
    return ["".join(rng.choice(list(letters), size)) for size in rng.integers(shortest, longest + 1, count)]
