"""Install the course beside the versions that Colab has, run every lesson there, and stop a search.

python3.13 scripts/check_colab.py
"""

import sys

from environment import ROOT, Environment, temporary_environment

COLAB = [
    *("numpy==2.1.3", "scipy==1.16.3", "pandas==2.2.3", "matplotlib==3.10.0", "scikit-learn==1.6.1"),
    *("joblib==1.5.3", "ipython==7.34.0", "ipykernel==6.17.1", "ipywidgets==7.7.1", "anywidget==0.9.21"),
]
# The first search starts workers and is interrupted. The second shows that they can be used again.
STOP_A_SEARCH = """
import os, signal, threading
import lecture_lib as ll

signal.signal(signal.SIGINT, signal.default_int_handler)
X, y = ll.datasets.moons(6000, noise=0.4)
threading.Timer(5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    ll.grid_search(ll.SVC(), {"C": list(range(1, 200))}, X, y, n_jobs=2)
except KeyboardInterrupt:
    assert ll.grid_search(ll.SVC(), {"C": [1, 2]}, X, y, n_jobs=2).best_score > 0.8
else:
    raise SystemExit("The search ended before it could be stopped.")
"""


def check(env: Environment) -> None:
    env.run("pip", "install", "--quiet", *COLAB)
    before = set(env.run("pip", "freeze").splitlines())
    env.run("pip", "install", "--quiet", ROOT)
    if replaced := before - set(env.run("pip", "freeze").splitlines()):
        sys.exit(f"The install replaced {', '.join(sorted(replaced))}.")
    env.run_lessons()
    env.run("python", "-c", STOP_A_SEARCH, seconds=60)
    print("The course works with Colab's versions.")


if __name__ == "__main__":
    with temporary_environment() as environment:
        check(environment)
