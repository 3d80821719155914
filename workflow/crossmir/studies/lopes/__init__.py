"""Lopes et al. 2016: how classifiers of real against pseudo hairpins carry over between species."""
