"""From tables to pictures; no analysis happens here."""
