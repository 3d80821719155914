"""ViennaRNA, for the sequences that lanes cannot fold, in a process of its own.

In ours it would hold the GIL for minutes, against other threads and against Ctrl-C. It would also use
whichever energies and temperature the user's program gave it last, as these are global.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any

import RNA

from crossmir.interruption import cleaned_up, uninterrupted


def best_structure(sequence: str) -> tuple[str, float]:
    """Return the structure of minimum free energy, and that energy."""
    return RNA.fold(sequence)


def ensemble(sequence: str, mfe: float) -> tuple[float, Sequence[Sequence[float]]]:
    """Return the ensemble's free energy, and its pair probabilities with positions counted from 1."""
    compound = RNA.fold_compound(sequence)
    compound.exp_params_rescale(mfe)
    return compound.pf()[1], compound.bpp()


def in_own_process[Result](
    function: Callable[..., Result], calls: Sequence[tuple[Any, ...]]
) -> Iterator[Result]:
    """Yield the result of one of this module's functions for each tuple of arguments."""
    if not calls:
        return
    # Unlike multiprocessing, this neither forks among threads nor runs the user's script again.
    command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OMP_NUM_THREADS": "1"}
    with ExitStack() as stack:
        with uninterrupted:
            process = stack.enter_context(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
            )
            stack.enter_context(cleaned_up(process.kill))
        assert process.stdin
        assert process.stdout
        with suppress(BrokenPipeError), process.stdin:
            pickle.dump((function, calls), process.stdin)
        try:
            for _ in calls:
                yield pickle.load(process.stdout)
        except EOFError, pickle.UnpicklingError:
            raise ChildProcessError(
                f"ViennaRNA ended with status {process.wait()} in a long fold; it may need more memory"
            ) from None


def _serve() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for the fold
    function, calls = pickle.load(sys.stdin.buffer)
    for arguments in calls:
        pickle.dump(function(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()
