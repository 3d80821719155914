$schema: https://json-schema.org/draft/2020-12/schema
description: One row of the table of genomes. Empty cells count as absent, or as those of the name's earlier rows.
type: object
required: [name, genome, species]
properties:
  name:
    description: a name for the results' folder, of letters, digits, dots, hyphens and underscores
    type: string
    pattern: ^\w[\w.-]*$
  genome:
    description: a FASTA file or its address
    type: string
  species:
    description: the organism or its nearest clade
    type: string
  reads:
    description: a small-RNA library or its address
    type: string
  adapter:
    description: the 3' adapter of all this genome's libraries
    type: string
  code:
    description: 3 to 7 small letters or digits that the genes' names start with, such as dsu
    type: string
    pattern: ^[a-z][a-z0-9]{2,6}$
