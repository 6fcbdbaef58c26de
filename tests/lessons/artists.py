"""Finding what a figure drew."""


def drawn(ax, label):
    return next(artist for artist in ax.get_children() if artist.get_label() == label)
