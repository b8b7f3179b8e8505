"""What the manual says of the product, and of the code's layout."""

import re
import shlex
import unittest

from tools import ROOT, ToolTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Sessions(ToolTest):
    def test_the_commands_print_what_is_shown(self):
        sessions = [session for page in PAGES
                    for session in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
                    if "--engine ./" not in session]
        self.assertGreater(len(sessions), 2)
        for session in sessions:
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
                with self.subTest(command):
                    words = shlex.split(command.removeprefix("build/bin/"))
                    # The nodes of a search vary from run to run on several threads.
                    printed = self.run_tool(*words, "--threads", 1).stdout
                    if shown:
                        self.assertEqual(printed, shown)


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

    def included(self, folder, parent=""):
        return {name for path in (ROOT / "lib" / parent / folder).rglob("*.?pp")
                for name in re.findall(rf'#include "{parent}(\w+)/', path.read_text())}

    def test_a_folder_includes_only_what_it_is_said_to_use(self):
        within_reach = {}
        for folder, uses in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", self.TEXT, re.MULTILINE):
            within_reach[folder] = {folder}.union(
                *(within_reach[used] for used in re.findall(r"\w+", uses)))
        self.assertEqual(set(within_reach),
                         {path.name for path in (ROOT / "lib").iterdir() if path.is_dir()})
        within_reach["api"].add("fourfold")
        for folder, allowed in within_reach.items():
            self.assertLessEqual(self.included(folder), allowed, folder)

    def test_the_folders_of_amazons_use_only_earlier_ones(self):
        order = re.findall(r"`(\w+)`", self.TEXT.split("those before it:")[1].split("\n\n")[0])
        self.assertEqual(set(order), {path.name for path in (ROOT / "lib" / "amazons").iterdir()})
        for index, folder in enumerate(order):
            self.assertLessEqual(self.included(folder, "amazons/"), set(order[:index + 1]), folder)
