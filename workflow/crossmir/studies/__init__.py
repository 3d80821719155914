"""What only the workflow uses: the papers' studies, the building and testing of models, and the report."""
