"""A GM with nothing installed, who has only what GitHub's pages offer."""

import re
import shutil
from urllib.parse import parse_qs, urlsplit

from tests.support.gm import GM
from tests.support.installing import ROOT, git

KEY = "FINISHPOST_KEY"
MARKER = "<!-- finishpost for the GM -->"


def push_this_repository(hub, folder, *, whole=False):
    """As "Use this template" does, in one commit. Unless `whole`, the program's own files are left out."""
    names = git(ROOT, "ls-files", "--cached", "--others", "--exclude-standard", "-z").split("\0")
    wanted = (".git", "games/", "pyproject.toml", "README.md")
    wanted += ("engine/", "finishpost/", "generator/", "site_templates/") if whole else ()
    for name in (name for name in names if name.startswith(wanted) and (ROOT / name).is_file()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    if not whole or '"key_check"' in (folder / "games/club.json").read_text(encoding="utf-8"):
        _put_in_examples(folder)
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "Initial commit")
    hub.git("init", "--bare", "--initial-branch=main")
    git(folder, "push", "https://github.com/gm/club.git", "main")
    hub.set(repository={"private": False, "default_branch": "main", "has_issues": True})
    hub.happen("push")


def _put_in_examples(folder):
    """So that nothing leans on what is in `games/`, which in a club's own copy is that club."""
    made = GM(folder.parent / "examples").init()
    made.new("example", "--example", game="800m", players=["Exa", "Ample", "Runner"])
    made.finish("example")
    made.edit("games/club.json", '"key_check"', '"no_key"')
    shutil.rmtree(folder / "games")
    shutil.copytree(made.root / "games", folder / "games")


class Phone:
    """Each thing that it does is followed by the runs that it sets off, unless `runs` is false."""

    def __init__(self, hub, login="gm"):
        self.hub, self.login, self.runs = hub, login, True

    def wait(self):
        if self.runs:
            self.hub.run_queue()

    @property
    def number(self):
        ours = [one for one in self.hub.state["issues"] if one["user"]["login"].endswith("[bot]")]
        (issue,) = [one for one in ours if one["body"].endswith(MARKER)]
        return issue["number"]

    @property
    def body(self):
        return self.hub.issue(self.number)["body"]

    @property
    def page(self):
        return as_read(self.body)

    @property
    def told(self):
        return [as_read(post["body"]) for post in self.hub.issue(self.number)["posts"]]

    @property
    def boxes(self):
        return re.findall(r"(?m)^- \[[ x]\] (.*?) \(or as a task\)", self.page)

    def under(self, heading):
        return (
            next(part for part in self.body.split("### ") if as_read(part).startswith(heading))
            if heading
            else self.body
        )

    def tick(self, label, heading=""):
        (line,) = [line for line in self.under(heading).splitlines() if as_read(line).startswith(f"- [ ] {label}")]
        self.hub.edit_issue(self.number, self.body.replace(line, line.replace("- [ ]", "- [x]", 1)), self.login)
        self.wait()

    def follow(self, label, heading="", **values):
        """Open a link in the GM's issue, fill in its lines, and create the issue."""
        return self.open(re.search(rf"\[{re.escape(label)}\]\((.*?)\)", self.under(heading))[1], **values)

    def open(self, address, **values):
        link = urlsplit(address)
        assert (link.netloc, link.path, len(address) < 8000) == ("github.com", "/gm/club/issues/new", True)
        title, body = (parse_qs(link.query)[part][0] for part in ("title", "body"))
        for key, value in values.items():
            line = f"{key.replace('_', '-')}: {value}"
            body, found = re.subn(rf"(?m)^{key.replace('_', '-')}:.*", lambda _, line=line: line, body, count=1)
            body = body if found else body.replace("\n", f"\n{line}\n", 1)
        return self.send(body, title)

    def send(self, body, title="A task"):
        number = self.hub.open_issue(body.replace("\n", "\r\n"), title, self.login)
        self.wait()
        return number

    def task(self, task, **values):
        lines = [f"{key.replace('_', '-')}: {value}" for key, value in values.items()]
        return self.send("\n".join([f"task: {task}", *lines]))

    def edit(self, number, old, new):
        assert old in self.hub.issue(number)["body"]
        self.hub.edit_issue(number, self.hub.issue(number)["body"].replace(old, new, 1), self.login)
        self.wait()

    def go_ahead(self, number):
        self.edit(number, "- [ ] **Go ahead**", "- [x] **Go ahead**")
        return number

    def answer(self, number):
        return as_read(self.hub.issue(number)["posts"][-1]["body"])

    def done(self, number):
        assert self.hub.issue(number).get("state_reason") == "completed", self.answer(number)
        return self.answer(number)

    def refused(self, number):
        assert self.hub.issue(number)["state"] == "open"
        assert "Nothing was done" in self.answer(number)
        return self.answer(number)

    def switch_pages_on(self):
        self.hub.set(pages={"build_type": "workflow", "https_enforced": True, "html_url": "https://gm.github.io/club/"})

    def guard(self, key, branches=("main",)):
        """The environment is there to be opened, since the referee's first run named it."""
        with self.hub.editing() as state:
            state["environments"]["referee"] |= {
                "deployment_branch_policy": {"protected_branches": False, "custom_branch_policies": True},
                "branches": list(branches),
                "secrets": {KEY: key} if key else {},
            }


def as_read(markdown):
    """The words that a reader sees."""
    text = re.sub(r"\]\(https://\S*?\)", "\0", re.sub(r"(?s)<!--.*?-->", "", markdown))
    text = re.sub(r"(?<!\\)\[([^\[\0]*)\0", r"\1", text).replace("**", "").replace("&#8203;", "")
    return re.sub(r"\\(.)", r"\1", text).strip()
