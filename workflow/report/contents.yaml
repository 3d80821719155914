# The report's contents, in reading order. To add a result, add an entry here and write its caption in NAME.rst.
# The entry then appears in report.html and in `snakemake --report`, and NAME becomes a target.
# `show` lists PNG figures and TSV tables to embed, `link` further files; paths start at the run's results folder.
# A study's name is a target too, for all of its entries, and its NAME.rst introduces it on the page.

- name: lopes
  title: Detecting precursors across species (Lopes 2016)
  species: lopes/species.tsv # says which species to mark
  sections:
    1. Data:
      - name: lopes_species
        title: Species
        show: [lopes/species.tsv]
      - name: lopes_positives
        title: Real precursors
        show: [lopes/tables/positives.tsv]
      - name: lopes_negatives
        title: Pseudo hairpins
        show: [lopes/tables/negatives.tsv]

    2. Classifiers within species:
      - name: lopes_anova1
        title: "ANOVA 1: classifier by species"
        show: [lopes/tables/own_species_anova.tsv]
      - name: lopes_fig1
        title: Figure 1. Ranking of the 24 classifiers
        show: [lopes/figures/fig1.png]
        link: [lopes/figures/fig1.pdf, lopes/tables/own_species_ranking.tsv, lopes/tables/own_species_clusters.tsv]
      - name: lopes_table3
        title: Table 3. Accuracy by species
        show: [lopes/tables/table3.tsv]
      - name: lopes_table4
        title: Table 4. Accuracy by classifier
        show: [lopes/tables/table4.tsv]

    3. Transfer between species:
      - name: lopes_fig2
        title: Figure 2. Best training species
        show: [lopes/figures/fig2.png]
        link: [lopes/figures/fig2.pdf, lopes/tables/cross_species_anova.tsv, lopes/tables/cross_species_clusters.tsv]
      - name: lopes_fig3
        title: Figure 3. Easiest test species
        show: [lopes/figures/fig3.png]
        link: [lopes/figures/fig3.pdf, lopes/tables/cross_species_main_effects.tsv]
      - name: lopes_figS1
        title: Figure S1. Accuracy of every pair
        show: [lopes/figures/figS1.png]
        link: [lopes/figures/figS1.pdf]

    4. Feature importance:
      - name: lopes_fig4
        title: Figure 4. Agreement between species
        show: [lopes/figures/fig4.png]
        link: [lopes/figures/fig4.pdf, lopes/tables/importance_correlation.tsv]
      - name: lopes_fig5
        title: Figure 5. Leading features
        show: [lopes/figures/fig5.png]
        link: [lopes/figures/fig5.pdf, lopes/tables/importance.tsv, lopes/tables/importance_ranking.tsv]

    5. Errors of the learners:
      - name: lopes_fig6
        title: Figure 6. Errors by species
        show: [lopes/figures/fig6.png]
        link: [lopes/figures/fig6.pdf, lopes/tables/errors_by_species.tsv]
      - name: lopes_fig7
        title: Figure 7. Errors over all species
        show: [lopes/figures/fig7.png]
        link: [lopes/figures/fig7.pdf, lopes/tables/errors_pooled.tsv]

    6. Ensembles:
      - name: lopes_fig8
        title: Figure 8. Ranking of all 44 classifiers
        show: [lopes/figures/fig8.png, lopes/tables/all_models_anova.tsv]
        link:
          - lopes/figures/fig8.pdf
          - lopes/tables/all_models_ranking.tsv
          - lopes/tables/all_models_clusters.tsv
          - lopes/tables/all_models_by_species.tsv
          - lopes/tables/all_models_by_classifier.tsv
      - name: lopes_ensemble_transfer
        title: Transfer by kinship
        show: [lopes/figures/kinship.png]
        link: [lopes/figures/kinship.pdf, lopes/tables/cross_species_kinship.tsv]

    7. Beside the paper:
      - name: lopes_paper
        title: Accuracy, ours and published
        show: [lopes/figures/paper.png, lopes/tables/paper_agreement.tsv]
        link: [lopes/figures/paper.pdf, lopes/tables/paper_by_species.tsv, lopes/tables/paper_by_classifier.tsv]
      - name: lopes_claims
        title: The paper's claims
        show: [lopes/tables/claims.tsv]

    8. Checks:
      - name: lopes_controls
        title: Controls
        show: [lopes/figures/controls.png, lopes/tables/controls.tsv]
        link: [lopes/figures/controls.pdf, lopes/tables/controls_by_species.tsv]
      - name: lopes_homology
        title: Transfer without homologues
        show: [lopes/figures/homology.png]
        link: [lopes/figures/homology.pdf, lopes/tables/homology.tsv]
      - name: lopes_cost
        title: Accuracy against cost
        show: [lopes/figures/cost.png]
        link: [lopes/figures/cost.pdf, benchmarks/lopes/extraction_cost.tsv]
      - name: lopes_diagnostics
        title: Residuals of the ANOVAs
        show: [lopes/tables/anova_diagnostics.tsv]

- name: yousef
  title: Telling taxa apart (Yousef 2017)
  sections:
    1. Data:
      - name: yousef_taxa
        title: Taxa
        show: [yousef/tables/taxa.tsv]

    2. Accuracy:
      - name: yousef_table1
        title: Table 1. Between clades
        show: [yousef/tables/table1.tsv]
        link: [yousef/tables/table1_measures.tsv]
      - name: yousef_table2
        title: Table 2. Against nematodes
        show: [yousef/tables/table2.tsv]
        link: [yousef/tables/table2_measures.tsv]
      - name: yousef_table3
        title: Table 3. Against fishes
        show: [yousef/tables/table3.tsv]
        link: [yousef/tables/table3_measures.tsv]

    3. Features and size:
      - name: yousef_fig1
        title: Figure 1. IT features among the top ranked
        show: [yousef/figures/fig1.png, yousef/tables/leading_features.tsv]
        link: [yousef/figures/fig1.pdf, yousef/tables/ranking.tsv, yousef/tables/motif_ranking.tsv]
      - name: yousef_fig2
        title: Figure 2. Accuracy against size
        show: [yousef/figures/fig2.png]
        link: [yousef/figures/fig2.pdf, yousef/tables/fig2.tsv, yousef/tables/fig2_measures.tsv]

    4. All pairs of species:
      - name: yousef_all_pairs
        title: The implied tree beside the taxonomy
        show: [yousef/figures/all_pairs.png, yousef/tables/tree_agreement.tsv]
        link:
          - yousef/figures/all_pairs.pdf
          - yousef/tables/all_pairs.tsv
          - yousef/tables/accuracy_matrix.tsv
          - yousef/trees/implied.nwk
          - yousef/trees/taxonomy.nwk

    5. Beside the paper:
      - name: yousef_paper
        title: Accuracy, ours and published
        show: [yousef/tables/paper.tsv]
      - name: yousef_claims
        title: The paper's claims
        show: [yousef/tables/claims.tsv]

    6. Checks:
      - name: yousef_null
        title: Null test
        show: [yousef/tables/null_test.tsv]
        link: [yousef/tables/null_test_measures.tsv]

- name: provenance
  title: Provenance
  sections:
    Inputs:
      - name: input_sources
        title: Sources and checksums
        show: [sources.tsv]
