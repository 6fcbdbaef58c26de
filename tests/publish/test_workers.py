import subprocess
import sys

SCRIPT = """
import time
from lecture_lib.publish.workers import parallel_map

print(list(parallel_map(abs, [-1, -2, -3], 2, "sign")))
for _ in parallel_map(time.sleep, [0.2] * 10_000, 2, "nap"):
    break
"""


def test_a_plain_script_gets_its_results_in_order_and_can_stop_early(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout, result.stderr) == (0, "[1, 2, 3]\n", "")
