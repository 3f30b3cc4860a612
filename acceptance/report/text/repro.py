"""How to repeat a check by hand, as a shell script in which all but the commands is comment."""

import shlex
from collections import deque
from collections.abc import Iterator

from acceptance.model import CheckResult, Finding
from acceptance.report import excerpts
from acceptance.report.figures import duration, printable
from acceptance.report.wording import labelled, say, sentence
from acceptance.store.output import Output
from acceptance.store.steps import StepSpec
from acceptance.verdict.recipes import Command, Recipe, Trial, faults_of

MOST_FINDINGS = 8
MAX_LINE = 240
MOST_TRIES = 60


def script(recipe: Recipe) -> str:
    check = recipe.check
    status = say(f"state.{check.status}")
    title = say("repro.title", host=recipe.host.name, **dict(check) | {"status": status})
    label = say("report.simulated") if recipe.run.spec.simulated else ""
    lines = [_comment(labelled(label, title))]
    lines += findings(recipe, check)
    for command in recipe.alone:
        lines += ["", *_command(command)]
    for trial in recipe.trials:
        lines += ["", *_trial(trial, recipe.host.name)]
    if recipe.obstacle:
        lines += ["", _comment(say(f"repro.{recipe.obstacle}"))]
    lines += ["", _comment(say("repro.run_again", command=shlex.join(recipe.run_again)))]
    return "\n".join(lines)


def findings(recipe: Recipe, check: CheckResult) -> Iterator[str]:
    """Those of the recipe's check, or of its repetition, each over the lines behind it."""
    faults = faults_of(check)
    for found in faults[:MOST_FINDINGS]:
        yield _comment("")
        yield _comment(f"{say(f'state.{found.status}')} {found.code}: {sentence(found)}")
        yield from (_comment(f"  {line}") for line in _excerpt(recipe, check, found))
    if faults[MOST_FINDINGS:]:
        yield _comment(say("report.more", count=len(faults) - MOST_FINDINGS))


def _excerpt(recipe: Recipe, check: CheckResult, found: Finding) -> Iterator[str]:
    reports = recipe.run.reports
    lines = excerpts.behind(found, reports, excerpts.telling_first(found, check.evidence))
    yield from excerpts.numbered(lines)
    if not lines and check.evidence and (path := reports / check.evidence[0]).is_file():
        yield say("repro.end_of", path=check.evidence[0])
        last = deque(filter(str.strip, Output(path, None, None).lines()), maxlen=5)
        yield from (f"      | {text[:MAX_LINE]}" for text in last)


def _trial(trial: Trial, usual: str) -> Iterator[str]:
    """One script serves every host. With no argument, it runs the part of the `usual` one."""
    yield _comment(labelled(trial.lane, say("repro.trial", count=len(trial.commands))))
    yield f"case ${{1:-{_quoted(usual)}}} in"
    for host, commands in trial.commands.items():
        yield f"({_quoted(host)})"
        for command in commands:
            yield from (f"  {line}" for line in _command(command))
        yield "  ;;"
    yield "esac"


def _command(command: Command) -> Iterator[str]:
    for number, load in enumerate(command.beside):
        *lines, program, _ = _subshell(load)
        yield from (*lines, f"  exec {program.lstrip()}", f") & load{number}=$!")
    yield from _subshell(command)
    if command.beside:
        yield " ".join(["kill", *(f"$load{number}" for number in range(len(command.beside)))])


def _subshell(command: Command) -> Iterator[str]:
    spec, record = command.spec, command.record
    ending = say("repro.not_reached")
    if record:
        how = f"exit {record.exit}" if record.outcome == "exited" else record.outcome
        ending = f"{how}, {duration(record.end - record.start)}"
    yield _comment(f"{spec.stage}/{spec.name}: {ending}")
    yield from map(_comment, _remarks(command))
    yield "("
    yield from (f"  {line}" for line in _shell(command))
    yield ")"


def _remarks(command: Command) -> Iterator[str]:
    spec = command.spec
    if spec.argv[0] in command.work["builtins"]:
        yield say("repro.builtin", tool=spec.argv[0])
    if spec.container:
        yield say("repro.container", image=spec.container.image)
    if spec.files:
        yield say("repro.files", files=", ".join(f"{k} ({v})" for k, v in spec.files.items()))
    for name, variable in spec.secret_env.items():
        yield say("repro.secret", name=name, variable=variable)
    for sampler in spec.samplers:
        yield say("repro.sampler", seconds=sampler.every, command=shlex.join(sampler.argv))


def _shell(command: Command) -> Iterator[str]:
    """In the order in which the host runner sets a step up."""
    spec, record = command.spec, command.record
    if record and record.cwd:
        yield shlex.join(["cd", record.cwd])
    for name, text in spec.texts.items():
        yield f"printf %s {_quoted(text)} > {_quoted(name)}"
    yield _export({"LC_ALL": "C"} | command.environment)
    for path in map(_quoted, [] if spec.container else spec.source):
        yield f"[ -f {path} ] && . {path}"
    if spec.env:
        yield _export(spec.env)
    argv = record.argv if record else spec.launcher + spec.argv
    line = " ".join(map(_quoted, [*_bounds(spec), *argv]))
    yield from _retried(line, spec.retry_on) if spec.retry_on else [line]


def _retried(line: str, too_early: str) -> Iterator[str]:
    """As the host runner does, since the other host may not have started its server yet."""
    yield f"for try in $(seq {MOST_TRIES}); do"
    yield f"  output=$({line} 2>&1)"
    yield f'  printf %s "$output" | grep -Eq {_quoted(too_early)} || break'
    yield "  sleep 1"
    yield "done"
    yield "printf '%s\\n' \"$output\""


def _bounds(spec: StepSpec) -> list[str]:
    return [
        *(["timeout", f"{spec.seconds:g}"] if spec.time_box else []),
        *(["taskset", "-c", spec.cpus] if spec.cpus else []),
    ]


def _export(variables: dict[str, str]) -> str:
    return " ".join(["export", *(f"{name}={_quoted(text)}" for name, text in variables.items())])


def _quoted(word: str) -> str:
    """A line break is part of a command. Nothing else may move the terminal's cursor."""
    return shlex.quote("\n".join(map(printable, word.split("\n"))))


def _comment(text: str) -> str:
    return f"# {printable(text)}".rstrip()
