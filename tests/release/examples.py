"""Runs every example in the manual's pages: python3 examples.py PAGE...

Each page gets a folder of its own. The command must be on the path, the module on Python's, and the
library known to pkg-config. A `console` block must print just what it shows, in which ... stands
for any text. A `sh` block must succeed, and print what a comment says that it prints.
"""

import doctest
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

# What takes long or needs a cluster runs on a smaller board.
SMALLER = [
    (r"nqueens 21\b", "nqueens 15"),
    (r"nqueens 2([34]) --sequence", r"nqueens 1\1 --sequence"),
    (r"nqueens estimate \d+( --time-limit \w+)?", "nqueens estimate 12"),
    (r"nqueens verify\b", "nqueens verify 1..10"),
    (r"nqueens bench --baseline", "nqueens bench --tolerance 100000 --baseline"),
    (r"nqueens bench\b(?! --tolerance)( --min-time \w+)?", "nqueens bench 10"),
    (r"nqueens burn\b", "nqueens burn --time-limit 0.2"),
    (r"(nqueens|q26|q26.txt) 26\b", r"\1 16"),
    (r"q30 30\b", "q30 15"),
    (r"=1001-2000\b", "=1-2"),
    (r"=1-1000?\b|=1-10\b", "=1-2"),
    (r"sbatch (2000|10) ", "sbatch 2 "),
    (r"--sample (320|100)\b", "--sample 4"),
    (r"--precision 0.[14]\b", "--precision 2"),
]

# These build and install, which the tests of `install` and `install_deps` do.
BUILDS = re.compile(r"^(make|sudo make|pip|micromamba) ", re.MULTILINE)

# Stand-ins for Slurm and for programs that the tests do not need, and files that a page assumes.
PRELUDE = r"""
set -o pipefail
srun() { while [[ $1 = -* ]]; do shift; done; "$@"; }
squeue() { echo NONE; }
sbatch() {
  local array=1-1
  while [[ $1 = -* ]]; do [[ $1 != --array=* ]] || array=${1#*=}; shift; done
  for task in $(seq ${array/-/ }); do
    SLURM_JOB_ID=1 SLURM_ARRAY_JOB_ID=1 SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 \
      NQUEENS_MPI=nqueens bash "$SOURCE/$1" "${@:2}" || return
  done
}
mpirun() { shift 5; nqueens "$@"; }
dot() { grep -c digraph; }
export -f srun squeue
"""
ASSUMED = {
    "README.md": "nqueens list 6 > answers.txt",
    "evidence.md": "nqueens 18 --shard 1/2 --checkpoint q18-1.txt",
    "library.md": 'cp "$SOURCE/docs/examples/count.c" .',
}

AROUND_A_FUNCTION = """#include <stdint.h>
#include <stdio.h>
%s
int main(void) { printf("%%d\\n", (int)%s); }
"""


def bash(script):
    return subprocess.run(
        ["bash", "-c", PRELUDE + script],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env={**os.environ, "SOURCE": str(SOURCE)},
    )


def run_console(block, page):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
        printed = bash(command).stdout
        if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
            yield f"{command}\nshows:\n{shown}but prints:\n{printed}"


def run_sh(block, page):
    if BUILDS.search(block):
        return
    for large, small in SMALLER:
        block = re.sub(large, small, block)
    done = bash("set -e\n" + block.replace("export PKG_CONFIG_PATH=", ": "))
    promised = re.findall(r"#.* prints (\d+)", block)
    if done.returncode or not set(promised) <= set(done.stdout.split()):
        yield f"{block}ends with {done.returncode}, and prints:\n{done.stdout}"


def run_c(block, page):
    if "main(" in block:
        shown = re.findall(r"// (\d+)", block)[0]
    else:
        call, shown = re.findall(r"`(\w+\(.*\))` is (\d+)", page.split(block)[1])[0]
        block = AROUND_A_FUNCTION % (block, call)
    Path("example.c").write_text(block)
    done = bash("${CC:-cc} -Wall example.c $(pkg-config --cflags --libs nqueens) && ./a.out")
    if done.stdout != shown + "\n":
        yield f"{block}prints:\n{done.stdout}"


def run_pycon(block, page):
    report = []
    example = doctest.DocTestParser().get_doctest(block, {}, "pycon", None, 0)
    doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example, out=report.append)
    yield from report


RUNNERS = {"console": run_console, "sh": run_sh, "c": run_c, "pycon": run_pycon}


def main():
    examples = failures = 0
    for path in [Path(name).resolve() for name in sys.argv[1:]]:
        page = path.read_text(encoding="utf-8")
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            bash(ASSUMED.get(path.name, ":"))
            for kind, block in re.findall(r"^ *```(\w*)\n(.*?)^ *```", page, re.M | re.DOTALL):
                if kind == "text":
                    continue
                examples += 1
                for failure in RUNNERS[kind](textwrap.dedent(block), page):
                    failures += 1
                    print(f"{path.name}: {failure}")
    print(f"{examples} examples, {failures} failed")
    sys.exit(failures > 0 or examples == 0)


main()
