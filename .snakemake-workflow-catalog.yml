usage:
  mandatory-flags:
    desc: The Snakefile imports the crossmir library, so install the project with pip beside Snakemake first.
  software-stack-deployment:
    conda: true
  report: true
