"""Yousef et al. 2017: telling taxa apart by their hairpins."""
