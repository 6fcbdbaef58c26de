"""The solver for explicit features, and the features that each kernel gives it."""
