# Snakemake's options for every run. It looks for them in profiles/default, which links here.

# The default scheduler starts PuLP's cbc, which Apple Silicon cannot run:
# https://github.com/snakemake/snakemake/issues/3007
scheduler: greedy

# A download or result up to this size reruns nothing when only its date has changed.
max-checksum-file-size: 200MB
