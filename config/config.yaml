# The full reproduction. config/README.md describes every setting.
name: full
seed: 1

species_table: config/species.tsv
positives: mirbase20 # or mirbase21, mirbase22, mirbase23.1, mirgenedb, or a FASTA file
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
  stem_loops: # for the target lopes_stem_loops
    genomes: {} # such as {dme: dm6.fa.gz}; none takes the four of the reference run's mirror
    megabases: 2
  shuffle_check:
    species: [hsa, dme, ath]
    shuffles: 1000
  methods: {} # your own, such as {mine: {features: SELECT, learner: sklearn.linear_model.LogisticRegression}}
  baseline: Ewv24
  classify: # for the target lopes_classify
    fasta: null
    species: []
    classifiers: [] # all 44

yousef:
  release: 21
  species: [] # all of the release
  identity: 0.9
  similarity: 0.8
  folds: 5
  rounds: 100
  trees: 100
  selected: 100
  alpha: 0.05
  motifs: {count: 100, min_width: 11, max_width: 50, search_size: 100000}

  fasta: {} # your own taxa, such as {newt: data/newt.fa}

  # The paper's groups are miRBase's labels, which are not all true clades.
  groups:
    Hominidae: [ggo, hsa, ppa, ppy, ptr, ssy]
    Cercopithecidae: [mml, mne, pbi]
    Rodentia: [cgr, mmu, rno]
    Laurasiatheria: [aja, eca, efu]
    Aves: [gga, tgu]
    Pisces: &fishes [ccr, dre, fru, hhi, ipu, ola, pol, ssa, tni]
    Hexapoda: &insects [aae, aga, ame, api, bmo, cqu, dan, der, dgr, dme, dmo, dpe, dps, dse, dsi, dvi, dwi, dya,
                        hme, lmi, mse, ngi, nlo, nvi, pxy, tca]
    Nematoda: &nematodes [asu, bma, cbn, cbr, cel, crm, hco, ppc, prd, str]
    Platyhelminthes: [egr, emu, gsa, sja, sma, sme]
    Embryophyta: [ppt, smo]
    monocotyledons: [ata, bdi, egu, far, hvu, osa, sbi, sof, ssp, tae, ttu, zma]
    Fabaceae: [aau, ahy, amg, gma, gso, lja, mtr, pvu, vun]
    Brassicaceae: [aly, ath, bna, bol, bra]
    Malvaceae: [gar, ghb, ghr, gra, tcc]
    Viruses: [bfv, bhv1, bhv5, bkv, blv, bpcv1, bpcv2, dev, ebv, hbv, hcmv, hhv6b, hiv1, hsv1, hsv2, hvsa, hvt,
              iltv, jcv, kshv, mcmv, mcv, mdv1, mdv2, mghv, prv, rlcv, rrv, sv40]
    other clades: &clades [Cercopithecidae, Rodentia, Laurasiatheria, Aves, Pisces, Hexapoda, Nematoda,
                           Platyhelminthes, Embryophyta, monocotyledons, Fabaceae, Brassicaceae, Malvaceae, Viruses]

  table1: {taxa: [Hominidae], against: *clades, also: [[Hominidae, other clades], [hsa, Hominidae]]}
  table2: {taxa: [hsa, ggo], against: *nematodes, also: []}
  table3: {taxa: [hsa, ggo], against: *fishes, also: []}
  fig2: {taxa: [hsa], against: *insects, also: [[hsa, Drosophila], [hsa, Nasonia], [hsa, Hexapoda]]}
  null_taxon: hsa
  all_pairs: {min_hairpins: 200, rounds: 10}
  learning_curve: {rounds: 20}

scan: # for the target scan
  genome: genome.fa.gz
  species: null
  kingdom: null # that of the species, or else animal
  reference: [] # added to miRBase 21
  without: []
  model: null # the shipped detector
  prior: "1:10000"
  min_probability: 0
  jobs: 8

annotate: # for the target annotate
  genomes: null # a table with the columns name, genome, species and reads
  reference: []
  without: []
  model: null
  min_probability: 0.5
