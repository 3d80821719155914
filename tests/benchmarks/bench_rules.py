"""Each rule in the quick study, beside its cost in the recorded full run."""

import tempfile
from pathlib import Path

from record_reference import rule_costs
from timing import CROSSMIR, program_cost

from crossmir.paths import project_file
from crossmir.tables import read_table

with tempfile.TemporaryDirectory() as folder:
    seconds, megabytes = program_cost(CROSSMIR, "run", "--quick", cwd=folder)
    print(f"the quick study: {seconds:.0f} s, {megabytes:.0f} MB")
    full = read_table(project_file("results", "reference", "study", "rule_costs.tsv"))
    print(
        full.merge(rule_costs(Path(folder)), on="rule", suffixes=("_full", "_quick")).to_string(index=False)
    )
