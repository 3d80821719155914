"""Tell real microRNA precursors from pseudo hairpins, and one species' hairpins from another's."""
