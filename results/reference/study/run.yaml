runs:
- {revision: 993a40c53704487cf3fc35a039cb519c4b5e8436, cores: '2', minutes: 34.9}
further_experiments:
- {revision: 993a40c53704487cf3fc35a039cb519c4b5e8436, cores: '2', minutes: 16.5}
- {revision: 79a1957c1cc489a350ee6f1ed8bfec80c2329794, cores: '1', minutes: 0.7}
machine: x86_64
Python: 3.15.1
ViennaRNA: 2.8.0
config.yaml:
  name: full
  seed: 1
  species_table: config/species.tsv
  positives: mirbase20
  cds: {}
  stand_ins: {}
  mirror: null
  fill_mirror: resources/downloads/mirror
  redundancy: {similarity: 0.8, anchored: true}
  pseudo_hairpins:
    count: 1000
    minimum: 90
    tries: 1000
    margin: 100
    filters: {min_stem_loop_pairs: 18, min_pairs: 18, min_entropy: 0.9, max_mfe_below_70_nt: -10,
      max_mfe_70_to_100_nt: -18, max_mfe_above_100_nt: -25}
  lopes:
    species: []
    repetitions: 10
    train_size: 60
    min_train_size: 40
    test_size: 30
    shuffles: 128
    alpha: 0.05
    featured_classifiers: [SELECT-SVM, SELECT-RF, FS6-SVM, FS6-RF]
    stem_loops:
      genomes: {}
      megabases: 2
    shuffle_check:
      species: [hsa, dme, ath]
      shuffles: 1000
    methods: {}
    baseline: Ewv24
    classify:
      fasta: null
      species: []
      classifiers: []
  yousef:
    release: 21
    species: []
    identity: 0.9
    similarity: 0.8
    folds: 5
    rounds: 100
    trees: 100
    selected: 100
    alpha: 0.05
    motifs: {count: 100, min_width: 11, max_width: 50, search_size: 100000}
    fasta: {}
    groups:
      Hominidae: [ggo, hsa, ppa, ppy, ptr, ssy]
      Cercopithecidae: [mml, mne, pbi]
      Rodentia: [cgr, mmu, rno]
      Laurasiatheria: [aja, eca, efu]
      Aves: [gga, tgu]
      Pisces: &id003 [ccr, dre, fru, hhi, ipu, ola, pol, ssa, tni]
      Hexapoda: &id004 [aae, aga, ame, api, bmo, cqu, dan, der, dgr, dme, dmo, dpe,
        dps, dse, dsi, dvi, dwi, dya, hme, lmi, mse, ngi, nlo, nvi, pxy, tca]
      Nematoda: &id002 [asu, bma, cbn, cbr, cel, crm, hco, ppc, prd, str]
      Platyhelminthes: [egr, emu, gsa, sja, sma, sme]
      Embryophyta: [ppt, smo]
      monocotyledons: [ata, bdi, egu, far, hvu, osa, sbi, sof, ssp, tae, ttu, zma]
      Fabaceae: [aau, ahy, amg, gma, gso, lja, mtr, pvu, vun]
      Brassicaceae: [aly, ath, bna, bol, bra]
      Malvaceae: [gar, ghb, ghr, gra, tcc]
      Viruses: [bfv, bhv1, bhv5, bkv, blv, bpcv1, bpcv2, dev, ebv, hbv, hcmv, hhv6b,
        hiv1, hsv1, hsv2, hvsa, hvt, iltv, jcv, kshv, mcmv, mcv, mdv1, mdv2, mghv,
        prv, rlcv, rrv, sv40]
      other clades: &id001 [Cercopithecidae, Rodentia, Laurasiatheria, Aves, Pisces,
        Hexapoda, Nematoda, Platyhelminthes, Embryophyta, monocotyledons, Fabaceae,
        Brassicaceae, Malvaceae, Viruses]
    table1:
      taxa: [Hominidae]
      against: *id001
      also:
      - [Hominidae, other clades]
      - [hsa, Hominidae]
    table2:
      taxa: [hsa, ggo]
      against: *id002
      also: []
    table3:
      taxa: [hsa, ggo]
      against: *id003
      also: []
    fig2:
      taxa: [hsa]
      against: *id004
      also:
      - [hsa, Drosophila]
      - [hsa, Nasonia]
      - [hsa, Hexapoda]
    null_taxon: hsa
    all_pairs: {min_hairpins: 200, rounds: 10}
    learning_curve: {rounds: 20}
  scan:
    genome: genome.fa.gz
    species: null
    kingdom: null
    reference: []
    without: []
    model: null
    prior: 1:10000
    min_probability: 0
    jobs: 8
  annotate:
    genomes: null
    reference: []
    without: []
    model: null
    min_probability: 0.5
mirror.yaml:
  stand_ins: {bfl: dre, cin: dre, cbr: cel, aae: dme, api: tca, ppt: ath, mtr: gma,
    lus: mes, mdm: vvi, ppe: vvi, ptc: mes, stu: aly}
detector_design.yaml:
  lopes:
    methods:
      detector: {features: sequence, learner: crossmir.studies.lopes.methods.detector_design.DetectorDesign}
