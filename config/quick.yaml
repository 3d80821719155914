# Every step of the study, on bundled data and at small size. It needs no network.
name: quick

positives: mirbase21
cds:
  dme: bundled
  hsa: bundled
  mmu: bundled
  dre: bundled
  ath: bundled

pseudo_hairpins:
  count: 300

lopes:
  species: [dme, hsa, mmu, dre, ath]
  repetitions: 3
  shuffles: 32
