$schema: https://json-schema.org/draft/2020-12/schema
description: One row of the species table. Empty cells count as absent.
type: object
required: [species, name, group, kingdom]
properties:
  species:
    description: a code of letters and digits, such as miRBase's hsa
    type: string
    pattern: ^[a-z][a-z0-9]*$
  name:
    description: the scientific name
    type: string
  group:
    description: the group that figures and tests put the species in
    type: string
  kingdom:
    description: animal, plant or other
    enum: [animal, plant, other]
  cds_from:
    description: the code of the species whose coding sequences stand in
    type: string
  cds:
    description: the coding sequences, as a FASTA file, its address, or the word bundled
    type: string
  positives:
    description: this species' real hairpins, in place of the setting of that name
    type: string
