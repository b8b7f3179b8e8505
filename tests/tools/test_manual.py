"""What the manual says of the product, and of the code's layout."""

import os
import re
import subprocess
import unittest

from tools import BIN, PATIENCE, ROOT, ToolTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_of(text):
    """Each command of the console blocks, with the lines that are shown under it."""
    for session in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
            yield command, shown


def matches(shown, printed):
    """`...` stands for any text within a line, or on a line of its own for any lines."""
    pattern = "".join(r"(?:.*\n)*" if line.strip() == "..." else
                      ".*".join(map(re.escape, line.split("..."))) + r"\n"
                      for line in shown.splitlines())
    return re.fullmatch(pattern, printed) is not None


class Examples(ToolTest):
    """docs/contributing.md says how to write an example."""

    def faults_of(self, text, name="page"):
        folder = self.folder / name
        (folder / "build").mkdir(parents=True)
        (folder / "build" / "bin").symlink_to(BIN.resolve())
        for shared in ("data", "examples"):
            (folder / shared).symlink_to(ROOT / shared)
        # The nodes of a search vary from run to run on several threads.
        variables = {**os.environ, "OMP_NUM_THREADS": "1",
                     "PATH": f"{BIN.resolve()}:{os.environ['PATH']}"}
        code = 0
        for command, shown in commands_of(text):
            file = re.fullmatch(r"cat ([\w.-]+)", command)
            if file and not (folder / file[1]).exists():
                (folder / file[1]).write_text(shown)
                (folder / file[1]).chmod(0o755)
                continue
            result = subprocess.run(["bash", "-c", f"(exit {code}); {command}"], cwd=folder,
                                    env=variables, stdin=subprocess.DEVNULL, capture_output=True,
                                    text=True, timeout=PATIENCE)
            code = result.returncode
            output = "".join(
                line for line in shown.splitlines(True) if line.strip() == "..." or
                not any(matches(line, note) for note in result.stderr.splitlines(True)))
            is_explained = code == 0 or (code == 1 and shown) or output != shown
            is_true = not shown or matches(shown, result.stdout) or matches(output, result.stdout)
            if not (is_true and is_explained):
                yield f"$ {command}\n{result.stdout}{result.stderr}(exit code {code})"

    def test_the_commands_print_what_is_shown(self):
        self.assertGreater(sum(len(list(commands_of(page.read_text()))) for page in PAGES), 3)
        for page in PAGES:
            with self.subTest(page.name):
                faults = list(self.faults_of(page.read_text(), page.stem))
                self.assertFalse(faults, "\n" + "\n".join(faults))

    def test_an_untrue_example_is_noticed(self):
        for number, (example, is_true) in enumerate([
                ("$ echo a b\na ...\n", True), ("$ echo a >&2; echo b\na\nb\n", True),
                ("$ cat new\na\n$ wc -l < new\n1\n", True), ("$ echo a\nb\n", False),
                ("$ false\n", False), ("$ absent\n...\n", False)]):
            faults = list(self.faults_of(f"```console\n{example}```", str(number)))
            self.assertEqual(not faults, is_true, example)


class Pages(unittest.TestCase):
    def test_each_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", title).replace(" ", "-")
                                               for title in titles])

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"](docs/{page.name}) |", PAGES[0].read_text())


class Layers(unittest.TestCase):
    """The linker would not notice a header that is included against the arrows."""

    TEXT = (ROOT / "docs" / "architecture.md").read_text()

    def included(self, folder):
        return {name for path in (ROOT / "lib" / folder).rglob("*.?pp")
                for name in re.findall(r'#include "(\w+/(?:\w+/)?)', path.read_text())}

    def test_a_folder_includes_only_what_it_is_said_to_use(self):
        within_reach, paths = {}, []
        for path, uses in re.findall(r"^\| `([\w/]+)` \|.*\|(.*)\|$", self.TEXT, re.MULTILINE):
            if path.endswith("/"):
                continue
            paths.append(path)
            reach = {path + "/"}.union(*(within_reach[used] for used in re.findall(r"\w+", uses)))
            within_reach[path.split("/")[-1]] = reach
            strays = {name for name in self.included(path) - {"fourfold/"}
                      if not name.startswith(tuple(reach))}
            self.assertEqual(strays, set(), path)
        for source in (ROOT / "lib").rglob("*.?pp"):
            self.assertTrue(any(ROOT / "lib" / path in source.parents for path in paths), source)

    def test_the_folders_of_amazons_use_only_earlier_ones(self):
        order = re.findall(r"`(\w+)`", self.TEXT.split("those before it:")[1].split("\n\n")[0])
        self.assertEqual(set(order), {path.name for path in (ROOT / "lib" / "amazons").iterdir()})
        for index, folder in enumerate(order):
            later = {f"amazons/{name}/" for name in order[index + 1:]}
            self.assertEqual(self.included(f"amazons/{folder}") & later, set(), folder)
