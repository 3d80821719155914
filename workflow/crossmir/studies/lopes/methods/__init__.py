"""Methods that users add to the study by config, and their comparison with the paper's classifiers."""
