# The full reproduction. config/README.md describes every setting.
name: full
seed: 1

species_table: config/species.tsv
positives: mirbase20 # or mirbase21, mirbase22, mirgenedb, or a FASTA file
cds: {} # in place of the table's source, such as {lus: data/flax.fa}
stand_ins: {} # negatives from another species' CDS, such as {mdm: vvi}
mirror: null
fill_mirror: resources/downloads/mirror

redundancy:
  similarity: 0.8
  anchored: true

pseudo_hairpins:
  count: 1000
  minimum: 90
  tries: 1000
  margin: 100
  filters:
    min_stem_loop_pairs: 18
    min_pairs: 18
    min_entropy: 0.9
    max_mfe_below_70_nt: -10
    max_mfe_70_to_100_nt: -18
    max_mfe_above_100_nt: -25

lopes:
  species: [] # all of the species table
  repetitions: 10
  train_size: 60
  min_train_size: 40
  test_size: 30
  shuffles: 128
  alpha: 0.05
  featured_classifiers: [SELECT-SVM, SELECT-RF, FS6-SVM, FS6-RF]
  shuffle_check:
    species: [hsa, dme, ath]
    shuffles: 1000
