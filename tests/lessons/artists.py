"""Finding what a figure drew."""


def drawn(ax, label):
    """The first artist whose label is this one, or this one followed by a colon and more."""
    return next(a for a in ax.get_children() if label in (a.get_label(), str(a.get_label()).split(":")[0]))
