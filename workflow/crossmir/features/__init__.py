"""Each feature is computed once; a feature set is a list of names."""
