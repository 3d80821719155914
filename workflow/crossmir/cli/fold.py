"""``crossmir fold``."""

from crossmir.cli.options import Input, Output, Threads
lazy from crossmir.cli.table import write_scores
lazy from crossmir.folding.scorer import fold_scorer


def fold(file: Input, output: Output = "-", threads: Threads = None) -> None:
    """Find structures of minimum free energy.

    Writes TSV with one row for each record: id, mfe (kcal/mol), structure, note.
    """
    write_scores(file, output, fold_scorer(), threads, float_format="%.2f")
