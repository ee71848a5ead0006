"""GitHub Actions, as far as the club's workflows use it. Their own `run:` steps are executed."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.gm import GM

KEY = "FINISHPOST_KEY"
_NAME = re.compile(r"'[^']*'|\b(?:github|secrets|inputs|needs|steps|vars)\.[\w.-]+|&&|\|\||!(?!=)")


def evaluate(expression, context, failed=False):
    def in_python(token):
        operator = {"&&": " and ", "||": " or ", "!": " not "}.get(token[0])
        return operator or (token[0] if token[0].startswith("'") else repr(context.get(token[0], "")))

    return eval(_NAME.sub(in_python, expression).strip(), {"failure": lambda: failed, "cancelled": lambda: False})


def filled(text, context):
    def as_text(found):
        value = evaluate(found[1], context)
        return str(value).lower() if isinstance(value, bool) else value

    return re.sub(r"\$\{\{(.*?)\}\}", as_text, str(text))


class Run:
    def __init__(self, hub, name, ref="main", inputs=None):
        self.hub, self.name, self.ref, self.workflow = hub, name, ref, hub.workflow(name, ref)
        self.known = {"github.ref": f"refs/heads/{ref}"}
        self.known |= {f"inputs.{key}": value == "true" for key, value in (inputs or {}).items()}
        self.failed_at = self.artifact = None

    def to_its_end(self):
        sha, results = self.hub.tip(self.ref), {}
        for name, job in self.workflow["jobs"].items():
            needs = [job["needs"]] if isinstance(job.get("needs"), str) else job.get("needs", [])
            before, condition = {results[one] for one in needs}, job.get("if", "True")
            may_run = "failure()" in condition or before <= {"success"}
            runs = may_run and evaluate(condition, self.known, failed="failure" in before)
            results[name] = ("success" if self._job(name, job) else "failure") if runs else "skipped"
        skipped = [self.workflow["jobs"][name]["name"] for name, result in results.items() if result == "skipped"]
        conclusion = "failure" if "failure" in results.values() else "success"
        with self.hub.editing() as state:
            run = {"name": self.name, "head_sha": sha, "status": "completed", "conclusion": conclusion}
            state["runs"].append(run | {"failed_at": self.failed_at, "skipped": skipped})
        return conclusion == "success"

    def context(self, job):
        """What `${{ }}` can give a job. None if its environment does not admit the branch."""
        name = job.get("environment", {}).get("name")
        with self.hub.editing() as state:
            secrets = dict(state["repository_secrets"])
            if name == "referee":  # A workflow that names a missing environment makes it, with no rules.
                blank = {"branches": [], "secrets": {}, "deployment_branch_policy": None}
                environment = state["environments"].setdefault(name, blank)
                if environment["deployment_branch_policy"] and self.ref not in environment["branches"]:
                    return None
                secrets |= environment["secrets"]
        token = ",".join(f"{scope}:{level}" for scope, level in job.get("permissions", {}).items())
        return self.known | {"github.token": token, f"secrets.{KEY}": secrets.get(KEY, "")}

    def _job(self, name, job):
        folder, context = Path(tempfile.mkdtemp(dir=self.hub.folder)), self.context(job)
        if context is None:
            return False
        for step in job["steps"]:
            if not evaluate(step.get("if", "True"), context):
                continue
            action = step.get("uses", "").partition("@")[0]
            if action == "actions/checkout":
                folder = self.hub.checkout(step["with"]["ref"])
            elif action == "actions/upload-pages-artifact":
                self.artifact = folder / step["with"]["path"]
            if (action == "actions/deploy-pages" and not self._deploy()) or (
                "run" in step and not self._step(step, context, folder)
            ):
                self.failed_at = self.failed_at or step.get("name", action)
                return False
        self.known |= {
            f"needs.{name}.outputs.{key}": filled(text, context) for key, text in job.get("outputs", {}).items()
        }
        return True

    def _deploy(self):
        """It fails while Pages is off, and a second deployment of one commit is dropped without a word."""
        state, sha = self.hub.state, self.hub.tip(self.ref)
        if not state["pages"] or state["pages"]["build_type"] != "workflow":
            return False
        if state.get("deployed") != sha:
            shutil.rmtree(self.hub.folder / "pages" / "club", ignore_errors=True)
            shutil.copytree(self.artifact, self.hub.folder / "pages" / "club")
            self.hub.set(deployed=sha)
        return True

    def _environment(self, step, context):
        own = self.workflow.get("env", {}) | {key: filled(text, context) for key, text in step.get("env", {}).items()}
        for file in ("output", "summary"):
            (self.hub.folder / file).write_text("")
        return own | {
            "GITHUB_ACTIONS": "true",
            "GITHUB_REPOSITORY": self.hub.state["name"],
            "GITHUB_REPOSITORY_OWNER": "gm",
            "GITHUB_OUTPUT": str(self.hub.folder / "output"),
            "GITHUB_STEP_SUMMARY": str(self.hub.folder / "summary"),
            "RUNNER_TEMP": tempfile.mkdtemp(dir=self.hub.folder),
        }

    def in_this_process(self, step, context, folder):
        result = GM(folder).attempt(step["run"].removeprefix("finishpost "), env=self._environment(step, context))
        self._log(result.output)
        return result

    def _step(self, step, context, folder):
        if self.hub.is_quick and step["run"].startswith("finishpost "):
            succeeded = self.in_this_process(step, context, folder).exit_code == 0
        elif "pip install" in step["run"]:
            return self.hub.is_quick or self._install(step, context, folder)
        else:
            succeeded = self._in_a_shell(step, context, folder)
        for line in (self.hub.folder / "output").read_text().splitlines():
            context[f"steps.{step['id']}.outputs.{line.partition('=')[0]}"] = line.partition("=")[2]
        return succeeded

    def _install(self, step, context, folder):
        """It takes seconds, so it is run once for each source."""
        programs, _, installed = self.hub.runner_python
        source = self.workflow["env"]["FINISHPOST_SOURCE"]
        if source not in installed and self._in_a_shell(step, context, folder):
            assert (programs / "finishpost").exists()
            installed.add(source)
        return source in installed

    def _in_a_shell(self, step, context, folder):
        programs, settings, _ = self.hub.runner_python
        env = os.environ | settings | self._environment(step, context)
        env["PATH"] = f"{programs}{os.pathsep}{env['PATH']}"
        done = subprocess.run(["bash", "-e", "-c", step["run"]], cwd=folder, env=env, capture_output=True, text=True)
        self._log(done.stdout + done.stderr)
        return done.returncode == 0

    def _log(self, text):
        self.hub.logs.append(text)
        print(text, file=sys.__stdout__)  # It is shown if the test fails.
