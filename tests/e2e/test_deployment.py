import subprocess
from pathlib import Path

from tests.support.shop import BINARY


def test_an_installed_copy(tmp_path):
    subprocess.run(["cmake", "--install", Path(BINARY).parent, "--prefix", tmp_path], check=True)
    program = tmp_path / "bin/countersign"
    assert "verifies" in subprocess.check_output([program, "demo", "--once"], cwd="/", text=True)
    assert f"ExecStart={program} " in (tmp_path / "lib/systemd/system/countersign.service").read_text()
    assert ".SS countersign audit verify\n" in (tmp_path / "share/man/man1/countersign.1").read_text()

    def completed(*words):
        script = 'source "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); '
        script += '_countersign "$1" "${@: -1}" "${@: -2:1}"'
        command = ["bash", "-c", script + '; echo "${COMPREPLY[@]}"', "bash"]
        return subprocess.check_output(
            [*command, tmp_path / "share/bash-completion/completions/countersign", program, *words], text=True
        ).split()

    assert completed("ba") == ["backup"] and completed("-C", "shop", "audit", "ver") == ["verify"]
    assert completed("audit", "verify", "--ch") == ["--checkpoint"]
