import pytest

from tests.aws.rig.blackbox import run_blackbox

pytestmark = pytest.mark.aws


@pytest.mark.timeout(1200)
def test_the_black_box_suite_passes_on_the_deployed_stack(deployed, capsys):
    run = run_blackbox(deployed)
    assert run.returncode == 0, run.stdout + run.stderr
    with capsys.disabled():
        print(f"\ntests/blackbox on the deployed stack: {run.stdout.splitlines()[-1]}")
