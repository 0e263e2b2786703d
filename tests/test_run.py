"""run.py, with a stand-in for pip so that nothing is downloaded."""

import runpy
import shutil
import subprocess
import sys

import pytest
from support import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links")


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Its names, and in `installs` what it asked pip for. The vision extra never installs."""
    for name in "run.py", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    call, installs = subprocess.call, []

    def offline(command, **options):
        if "install" in command:
            installs.append(command[-3:])
            return "vision" in command[-1]
        return call([*command, "--without-pip"]) if "venv" in command else 0

    monkeypatch.setattr(subprocess, "call", offline)
    return runpy.run_path(str(tmp_path / "run.py")) | {"installs": installs}


def test_set_up_runs_once_prefers_binaries_and_does_without_an_extra(script, capsys):
    for _ in range(2):
        script["set_up"]()
    assert script["installs"] == [
        ["--prefer-binary", "--editable", target]
        for target in (".", *(f".[{extra}]" for extra in script["OPTIONAL"]))
    ]
    assert 'without the "vision" extra' in capsys.readouterr().err


def test_a_venv_whose_python_is_gone_is_made_again(script):
    script["set_up"]()
    for link in script["PYTHON"].parent.glob("python*"):
        link.unlink()
        link.symlink_to("/no/such/python")
    script["set_up"]()
    assert subprocess.run([script["PYTHON"], "-V"], capture_output=True).returncode == 0


def test_the_users_own_modules_are_not_imported(script, tmp_path):
    script["set_up"]()
    (tmp_path / "platform.py").write_text("raise SystemExit(9)")
    code = "import runpy; runpy.run_path('run.py')['hand_over']('platform')"
    assert subprocess.run([sys.executable, "-P", "-c", code], capture_output=True).returncode == 0
