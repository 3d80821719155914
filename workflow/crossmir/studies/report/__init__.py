"""The report, and the style of its figures."""
