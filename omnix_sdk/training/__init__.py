"""Training of `nano` on procedural rooms. Inference never imports this package."""
