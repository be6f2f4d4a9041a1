"""./dev mutants: removes each safeguard in turn, in a copy, and requires that the simulation notices."""

import json
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.shop import ROOT

BUILD = ROOT / "build"
STEPS = 40_000
# The promise that should be reported, the file, and the change.
MUTANTS = {
    "only a pending draft is approved": (
        1,
        "core/approval/approve.cpp",
        "proposed->state != draft_state::pending",
        "proposed->state == draft_state::approved || proposed->state == draft_state::blocked",
    ),
    "a recall stops the send": (
        1,
        "core/approval/approve.cpp",
        "mark_recalled(tx, queued, draft_id, &by);",
        "",
    ),
    "the sender checks the log": (1, "core/sending/outbox.cpp", "!fault.empty()", "false"),
    "price exchanges are kept from the model": (
        2,
        "core/drafting/jobs.cpp",
        "model_may_read(tx, earlier))",
        "true)",
    ),
    "amounts are masked": (2, "core/guard/scanner.cpp", "found.begin >= copied &&", "false &&"),
    "a model's text is checked": (
        2,
        "core/drafting/jobs.cpp",
        "check_is_reply(context, made);",
        "made.findings.clear();",
    ),
    "repeats are dropped": (
        3,
        "core/conversation/intake.cpp",
        "(before >= content.sighting && !complements)",
        "false",
    ),
    "a send is marked before the call": (
        5,  # the row disagrees with the log before a second call can be made
        "core/sending/outbox.cpp",
        "entry.state = send_state::sending;",
        "",
    ),
    "an unknown outcome waits": (
        4,
        "core/sending/outbox.cpp",
        "return send_state::unknown;",
        "return send_state::queued;",
    ),
    "a crash leaves an unknown outcome": (
        4,
        "core/sending/outbox.cpp",
        'send_verdict::unknown, "The server stopped',
        'send_verdict::not_sent, "The server stopped',
    ),
    "a recall comes too late once sending": (
        4,
        "core/approval/approve.cpp",
        "queued.state != send_state::queued",
        "queued.state > send_state::sending",
    ),
    "the chain is checked": (
        5,
        "core/audit/verify.cpp",
        "chain_hash(head_.hash, row.entry) != row.hash",
        "false",
    ),
    "the log's end is checked": (
        5,
        "core/audit/verify.cpp",
        "store::read_audit_head(db).last_seq != chain.head().last_seq",
        "false",
    ),
    "texts are held to the log": (
        5,
        "core/audit/cross_check.cpp",
        "return is_blank(*stored) ||",
        "return true ||",
    ),
    "an erasure is logged": (
        5,
        "core/privacy/erasure.cpp",
        '{"messages", rows.messages}',
        '{"messages", json::array()}',
    ),
}


def batch_of(source):
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    return next(
        one for one in commands if "/Unity/" in one["file"] and source in Path(one["file"]).read_text()
    )


def verdict(name):
    promise, file, safeguard, without = MUTANTS[name]
    source, text = str(ROOT / file), (ROOT / file).read_text()
    assert text.count(safeguard) == 1, f"{file} no longer holds, once: {safeguard}"
    batch = batch_of(source)
    with tempfile.TemporaryDirectory() as scratch:
        changed, unity, compiled, program = (
            Path(scratch) / part for part in ("a.cpp", "b.cpp", "b.o", "simulate")
        )
        changed.write_text(text.replace(safeguard, without))
        unity.write_text(Path(batch["file"]).read_text().replace(source, str(changed)))
        flags = shlex.split(batch["command"].split(" -o ")[0])
        subprocess.run([*flags, "-O0", "-w", "-c", unity, "-o", compiled], check=True)
        # An object that comes before the library takes the place of the library's own.
        link = subprocess.check_output(
            ["ninja", "-C", BUILD, "-t", "commands", "simulate"], text=True
        ).splitlines()[-1]
        subprocess.run(
            link.replace("-o simulate", f"{compiled} -o {program}"), shell=True, cwd=BUILD, check=True
        )
        said = subprocess.run([program, str(STEPS)], capture_output=True, text=True).stderr.split("\n")[0]
    print(f"Without \"{name}\": {said[:110] or 'NOT NOTICED'}", flush=True)
    return said.startswith(f"promise {promise}:")


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        caught = list(pool.map(verdict, sys.argv[1:] or MUTANTS))
    print(f"{sum(caught)} of {len(caught)} were caught as the promise that they break.")
    sys.exit(not all(caught))
