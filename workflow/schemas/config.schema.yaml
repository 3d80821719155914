$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's settings. Their defaults are in config/config.yaml.
type: object
additionalProperties: false
properties:
  name:
    description: a name of letters, digits, dots, dashes and underscores for the run's folders in results/ and logs/
    type: string
    pattern: ^\w[\w.-]*$
  seed:
    description: the whole number that all randomness derives from
    type: integer
  species_table:
    description: the path of the species table
    type: string
    minLength: 1
  positives:
    description: the source of real hairpins, which is mirbase20, mirbase21, mirbase22, mirbase23.1, mirgenedb or a FASTA file
    type: string
    minLength: 1
  cds:
    description: coding sequences by species code, in place of the table's source or any stand-in
    type: object
    additionalProperties:
      description: a FASTA file, its address, or the word bundled
      type: string
      minLength: 1
  stand_ins:
    description: by species code, the species whose coding sequences give its negatives
    type: object
    additionalProperties:
      description: a species code
      type: string
  mirror:
    description: a folder or address that replaces all public addresses
    type: [string, "null"]
  fill_mirror:
    description: the folder that the target fill_mirror writes to
    type: string
    minLength: 1
  redundancy:
    description: how each class is clustered before one member of each cluster is kept
    type: object
    additionalProperties: false
    properties:
      similarity:
        description: the least similarity within a cluster, as a fraction such as 0.8
        type: number
        exclusiveMinimum: 0
        maximum: 1
      anchored:
        description: true to align sequences from their 5' ends as dnaclust does, or false to free both ends
        type: boolean
  pseudo_hairpins:
    description: how negatives are cut from coding sequences
    type: object
    additionalProperties: false
    properties:
      count:
        description: the number of pseudo hairpins sought for each species
        type: integer
        minimum: 1
      minimum:
        description: the fewest non-redundant pseudo hairpins that a species may have
        type: integer
        minimum: 1
      tries:
        description: the number of windows tried for one pseudo hairpin before it is given up
        type: integer
        minimum: 1
      margin:
        description: the number of bases left out at the 3' end of each coding sequence
        type: integer
        minimum: 0
      filters:
        description: the thresholds that a window must meet
        type: object
        additionalProperties: false
        properties:
          min_stem_loop_pairs:
            description: the fewest pairs in the largest unbranched stem-loop of the MFE structure
            type: integer
            minimum: 0
          min_pairs:
            description: the fewest pairs in the whole MFE structure
            type: integer
            minimum: 0
          min_entropy:
            description: the least entropy of the base frequencies, from 0 to 1
            type: number
            minimum: 0
            maximum: 1
          max_mfe_below_70_nt: &max_mfe
            description: the highest MFE at this length, in kcal/mol and so at most 0
            type: number
            maximum: 0
          max_mfe_70_to_100_nt: *max_mfe
          max_mfe_above_100_nt: *max_mfe
  lopes:
    description: the settings of the cross-species study of Lopes et al. (2016)
    type: object
    additionalProperties: false
    properties:
      species:
        description: a list of species codes such as [hsa, mmu], or [] for the whole species table
        type: array
        uniqueItems: true
        items: &code
          description: a species code
          type: string
      repetitions:
        description: the number of training and test samples drawn for each species
        type: integer
        minimum: 2
      train_size:
        description: the number of training hairpins of each class
        type: integer
        minimum: 5
      min_train_size:
        description: the number of training hairpins of each class that a species with too few may shrink to
        type: integer
        minimum: 5
      test_size:
        description: the number of test hairpins of each class
        type: integer
        minimum: 1
      shuffles: &shuffles
        description: the number of dinucleotide shuffles behind each z-score and p
        type: integer
        minimum: 2
      alpha:
        description: the significance level of the tests, as a fraction such as 0.05
        type: number
        exclusiveMinimum: 0
        exclusiveMaximum: 1
      featured_classifiers:
        description: a list of the classifiers that get a panel in the cross-species figures
        type: array
        minItems: 1
        uniqueItems: true
        items: &classifier
          description: a feature set and a learner, or an ensemble
          enum: [
            FS1-SVM, FS2-SVM, FS3-SVM, FS4-SVM, FS5-SVM, FS6-SVM, FS7-SVM, SELECT-SVM,
            FS1-RF, FS2-RF, FS3-RF, FS4-RF, FS5-RF, FS6-RF, FS7-RF, SELECT-RF,
            FS1-J48, FS2-J48, FS3-J48, FS4-J48, FS5-J48, FS6-J48, FS7-J48, SELECT-J48,
            Hyb37-SVM, HybS7-SVM, Hyb17-SVM, Ss1-SVM, Emv8-SVM, Ewv8-SVM,
            Hyb37-RF, HybS7-RF, Hyb17-RF, Ss1-RF, Emv8-RF, Ewv8-RF,
            Hyb37-J48, HybS7-J48, Hyb17-J48, Ss1-J48, Emv8-J48, Ewv8-J48,
            Emv24, Ewv24,
          ]
      stem_loops:
        description: the settings of the optional test on genomes' stem-loops
        type: object
        additionalProperties: false
        properties:
          genomes:
            description: a FASTA file or address under each species code
            type: object
            propertyNames: *code
            additionalProperties: {description: a FASTA file or its address, type: string, minLength: 1}
          megabases:
            description: a positive number of megabases to search in each genome, at most 100
            type: number
            exclusiveMinimum: 0
            maximum: 100
      shuffle_check:
        description: the settings of the optional comparison with a larger number of shuffles
        type: object
        additionalProperties: false
        properties:
          species:
            description: a list of the species codes to compare on
            type: array
            minItems: 1
            uniqueItems: true
            items: *code
            default: [hsa, dme, ath]
          shuffles: *shuffles
      methods:
        description: the settings of each method under its name
        type: object
        propertyNames:
          description: a name that starts with a letter and holds only letters, digits, dashes and underscores
          type: string
          pattern: ^[A-Za-z][A-Za-z0-9_-]*$
        additionalProperties:
          description: either features and a learner, or scores
          type: object
          additionalProperties: false
          properties:
            features:
              description: a feature set, a list of features and sets, or the word sequence
              type: [string, array]
              minItems: 1
              items: {description: the name of a feature or a set, type: string}
            learner:
              description: a classifier's class with its module, such as sklearn.linear_model.LogisticRegression
              type: string
            params:
              description: the learner's arguments by name
              type: object
            scale:
              description: true to standardise each feature on the training sample, or false
              type: boolean
            scores:
              description: the path or address of a table of ids and scores
              type: string
              minLength: 1
            column:
              description: the name of the table's column of scores
              type: string
              pattern: '\w'
            threshold:
              description: the score from which a hairpin is called real, or the word trained
              type: [number, string]
            lower_is_real:
              description: true if real hairpins get the lower scores, or false
              type: boolean
      baseline:
        description: the name of the classifier or method that all others are compared with
        type: string
      classify:
        description: the settings of the target lopes_classify
        type: object
        additionalProperties: false
        properties:
          fasta:
            description: a FASTA file of hairpins or its address
            type: [string, "null"]
          species:
            description: a list of the codes of the species to train on, such as [hsa, mmu]
            type: array
            uniqueItems: true
            items: *code
          classifiers:
            description: a list of classifiers such as [Ewv24, SELECT-RF], or [] for all
            type: array
            uniqueItems: true
            items: *classifier
  yousef:
    description: the settings of the study of Yousef et al. (2017), which tells taxa apart by their hairpins
    type: object
    additionalProperties: false
    properties:
      release:
        description: the release of miRBase, which is 20, 21 or 22
        type: integer
        minimum: 20
        maximum: 22
      species:
        description: a list of the miRBase codes that the study may use, or [] for the whole release
        type: array
        uniqueItems: true
        items: *code
      identity:
        description: the least identity within a cluster of a taxon's hairpins, as a fraction such as 0.9
        type: number
        minimum: 0.7
        maximum: 1
      similarity:
        description: the similarity from which hairpins must share a fold, as a fraction such as 0.8
        type: number
        minimum: 0.7
        maximum: 1
      folds:
        description: the number of folds; a round tests on one part in this many
        type: integer
        minimum: 2
      rounds:
        description: the number of training and test splits of each comparison and protocol
        type: integer
        minimum: 2
      trees:
        description: the number of trees in a forest
        type: integer
        minimum: 1
      selected:
        description: the most features that a forest gets, chosen by information gain
        type: integer
        minimum: 1
      alpha:
        description: the significance level of the claims, as a fraction such as 0.05
        type: number
        exclusiveMinimum: 0
        exclusiveMaximum: 1
      motifs:
        description: how each taxon's motifs are discovered
        type: object
        additionalProperties: false
        properties:
          count:
            description: the number of motifs per taxon
            type: integer
            minimum: 1
          min_width:
            description: the least width of a motif, in bases
            type: integer
            minimum: 2
          max_width:
            description: the greatest width of a motif, in bases
            type: integer
            minimum: 2
          search_size:
            description: the most bases that one discovery searches
            type: integer
            minimum: 1000
      fasta:
        description: files of your own hairpins by the name of their taxon
        type: object
        propertyNames: &taxon_name
          description: a name that starts with a letter and holds only letters, digits, spaces, dashes and underscores
          type: string
          pattern: ^[^\W\d_][\w -]*$
        additionalProperties:
          description: a FASTA file or its address
          type: string
          minLength: 1
      groups:
        description: lists of taxa by the name of their group
        type: object
        propertyNames: *taxon_name
        additionalProperties: &taxa
          description: a list of species codes, groups or NCBI names, such as [mmu, Aves]
          type: array
          minItems: 1
          uniqueItems: true
          items: &taxon
            description: a species code, group or NCBI name
            type: string
      table1: &experiment
        description: the lists taxa, against and also
        type: object
        additionalProperties: false
        properties:
          taxa: *taxa
          against: *taxa
          also:
            description: a list of further pairs such as [[hsa, mmu]], or []
            type: array
            items:
              description: two taxa in brackets, as in [[hsa, mmu]]
              type: array
              minItems: 2
              maxItems: 2
              items: *taxon
      table2: *experiment
      table3: *experiment
      fig2: *experiment
      null_taxon: *taxon
      all_pairs:
        description: the settings of the comparison of all pairs of species
        type: object
        additionalProperties: false
        properties:
          min_hairpins:
            description: the fewest non-redundant hairpins with which a species takes part
            type: integer
            minimum: 10
          rounds:
            description: the number of training and test splits of each pair and protocol
            type: integer
            minimum: 2
      learning_curve:
        description: the settings of the learning curve
        type: object
        additionalProperties: false
        properties:
          rounds:
            description: the number of training and test splits of each comparison, protocol and size
            type: integer
            minimum: 2
  scan:
    description: the settings of the genome scan
    type: object
    additionalProperties: false
    properties:
      genome:
        description: a FASTA file or its address
        type: string
        minLength: 1
      kingdom:
        description: animal (also for viruses) or plant, or null for that of the species
        enum: [animal, plant, null]
      species:
        description: the organism or its nearest clade, or null
        type: [string, "null"]
      reference: &reference
        description: a list of FASTA files, addresses or databases of known miRNAs, such as [mirgenedb]
        type: array
        items: {description: "a FASTA file, its address, a database's name or none", type: string, minLength: 1}
      without: &without
        description: a list of taxa to leave out of the known miRNAs, such as [Primates]
        type: array
        items: {description: a taxon, type: string, minLength: 1}
      model: &detector
        description: a detector from crossmir train, or null for the shipped one
        type: [string, "null"]
      prior:
        description: the odds of a precursor among stem-loops, in quotes, such as "1:10000"
        type: string
        pattern: '^(?=[0.]*[1-9])\d*\.?\d+:(?=[0.]*[1-9])\d*\.?\d+$'
      min_probability:
        description: the least probability of a locus that is written
        type: number
        minimum: 0
        maximum: 1
      jobs:
        description: the number of jobs that share the genome
        type: integer
        minimum: 1

  annotate:
    description: the settings of the annotation of genomes
    type: object
    additionalProperties: false
    properties:
      genomes:
        description: the path of a table of genomes and their libraries
        type: [string, "null"]
      reference: *reference
      without: *without
      model: *detector
      min_probability:
        description: the least probability of a gene that is written
        type: number
        minimum: 0
        maximum: 1
