"""The papers' protocols, from tables to tables."""
