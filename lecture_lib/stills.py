"""Saving explorers as stills.

An explorer is two outputs: a widget, and a still picture that the live widget hides. A widget lives in its
kernel, and JupyterLab shows an error in place of one whose kernel is gone. So this server extension leaves
the widget out of the saved file. Every Jupyter server imports it as it starts, so it stays outside
`notebook`, which loads matplotlib.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp

WIDGET = "application/vnd.jupyter.widget-view+json"
# The metadata key that tells an explorer's outputs from any others.
MARK = "lecture_lib_explorer"


def keep_stills(model: dict[str, Any], **_: object) -> None:
    """Drop the explorers' widgets from a file that Jupyter is about to save.

    >>> cell = {"outputs": [{"data": {WIDGET: {}}, "metadata": {MARK: True}}, {"text": "1"}]}
    >>> keep_stills({"type": "notebook", "content": {"cells": [cell]}})
    >>> cell["outputs"]
    [{'text': '1'}]
    """
    if model.get("type") == "notebook":
        for cell in model.get("content", {}).get("cells", []):
            for output in list(cell.get("outputs", [])):
                if MARK in output.get("metadata", {}):
                    output["data"].pop(WIDGET, None)
                    if not output["data"]:
                        cell["outputs"].remove(output)


def _load_jupyter_server_extension(server: "ServerApp") -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
