"""Many small problems at once, such as the pairs of a hundred classes or the fits of a grid search.

One by one, their time would go on Python and not on arithmetic. Here each array has a row for each problem,
so one NumPy call serves them all. A single fit of two classes never comes here. Read in this order:

    stack.py       `Stack` is a `Dual` with a row for each problem, and `Solutions` is a `Solution` likewise.
    jobs.py        A `Job` is a stack with its training set and settings. A batch joins several jobs.
    solver.py      The two stages, and the check of their result.
    smo.py, active_set.py
    kernel.py      Only how K is stored. `read` gives rows of each problem's K, and `block` a square part.
"""
