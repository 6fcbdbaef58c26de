"""Logistic regression: the model, its objective, and the quasi-Newton method that minimises it."""
