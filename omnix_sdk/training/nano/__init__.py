"""The recipe of the small bundled model."""
