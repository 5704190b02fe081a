"""The manual's commands are ones that the program has, and its links lead somewhere."""

import re
import shlex

from support import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def command_lines(text):
    for block in re.findall(r"(?ms)^```sh\n(.*?)^```", text):
        for line in re.findall(r"(?m)^(?:build/)?largesse (.*)", block.replace("\\\n", " ")):
            yield shlex.split(line, comments=True)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class ManualTest(ProgramTest):
    def test_its_commands_and_options_exist(self):
        lines = [words for page in PAGES for words in command_lines(page.read_text("utf-8"))]
        self.assertGreater(len(lines), 40)
        for words in lines:
            with self.subTest(words):
                page = self.largesse(*words, "--help").stdout
                used = {word.split("=")[0] for word in words if word.startswith("--")}
                self.assertLessEqual(used, set(re.findall(r"(?m)^  (--[\w-]+)", page)))

    def test_its_links_lead_somewhere(self):
        for page in PAGES:
            links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
            for path, anchor in links:
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))
