"""``crossmir fold``."""

from crossmir.cli.options import Input, Output, Threads


def fold(file: Input, output: Output = "-", threads: Threads = None) -> None:
    """Find structures of minimum free energy.

    Writes TSV with one row for each record: id, mfe (kcal/mol), structure, note.
    """
    from crossmir.cli.table import write_scores
    from crossmir.folding.scorer import fold_scorer

    write_scores(file, output, fold_scorer(), threads, float_format="%.2f")
