"""Optional experiments on what lies behind the study's accuracies."""
