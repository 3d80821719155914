# The full reproduction. config/README.md describes every setting.
name: full
seed: 1

lopes:
  species: [] # all of the species table
  repetitions: 10
  train_size: 60
  test_size: 30
  shuffles: 128
  alpha: 0.05
