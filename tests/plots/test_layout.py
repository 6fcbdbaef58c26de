import pytest

from lecture_lib.gallery.render import new_figure
from lecture_lib.plots.theme import themed


@pytest.mark.parametrize("height", [4.4, 4.8, 5.2, 5.6])
def test_labels_of_a_panel_with_equal_scales_stay_on_the_page(height):
    with themed():
        fig = new_figure((7.2, height))
        ax = fig.subplots()
        ax.set(xlim=(-3.5, 3.5), ylim=(-2.25, 2.25), aspect="equal", title="Title", xlabel="x", ylabel="y")
        legend = fig.legend([ax.patch] * 2, ["a", "b"], loc="outside lower center")
        fig.canvas.draw()
        box = ax.get_tightbbox()
        assert fig.bbox.contains(*box.p0) and fig.bbox.contains(*box.p1)
        assert box.y0 >= legend.get_window_extent().y1
