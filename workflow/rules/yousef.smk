# The experiments of Yousef 2017, from miRBase to tables and figures.


include: "yousef/taxa.smk"
include: "yousef/accuracy.smk"
include: "yousef/all_pairs.smk"
include: "yousef/checks.smk"
