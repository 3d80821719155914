# The detector's design as a method of the Lopes study, trained anew on each split.
# It needs PyTorch: pip install ".[training]". docs/methods/detector.md says what it leaves out.
lopes:
  methods:
    detector:
      features: sequence
      learner: crossmir.studies.lopes.methods.detector_design.DetectorDesign
