"""Saving explorers as stills.

A widget lives in its kernel, and JupyterLab shows an error in place of one whose kernel is gone. So this
server extension leaves the widget out of the saved file, and the picture beside it shows instead.
Every Jupyter server imports it as it starts, so it stays outside `notebook`, which loads matplotlib.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
# The metadata key that tells an explorer from any other widget.
MARK = "lecture_lib_explorer"


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Drop the widget from each of our outputs, in a file that Jupyter is about to save.

    >>> output = {"data": {"image/png": "...", WIDGET: {}}, "metadata": {MARK: True}}
    >>> keep_stills({"type": "notebook", "content": {"cells": [{"outputs": [output]}]}})
    >>> output["data"]
    {'image/png': '...'}
    """
    if model.get("type") == "notebook":
        for cell in model.get("content", {}).get("cells", []):
            for output in cell.get("outputs", []):
                if MARK in output.get("metadata", {}):
                    output["data"].pop(WIDGET, None)


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
