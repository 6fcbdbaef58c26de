"""Many small problems at once, such as the pairs of a hundred classes or the fits of a grid search.

One by one, their time would go on Python and not on arithmetic. Here each array has a row for each problem,
so one NumPy call serves them all. A single fit of two classes never comes here.
"""
