"""The installed copy, and the project's own checks."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support import PROGRAM, ROOT, ProgramTest, skip_aloud
from table_support import TableTest


def output(*command, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class InstallTest(TableTest):
    def setUp(self):
        super().setUp()
        # Moving it shows that nothing in it names the place where it was installed.
        output("cmake", "--install", Path(PROGRAM).parent, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        self.libdir = next(self.prefix.rglob("liblargesse.a")).parent
        self.example = self.prefix / "share/doc/largesse/examples/first_moves"

    def assert_answers(self, program, **options):
        self.assertIn("1. e3 b5 2. Bxb5 *", output(program, "e3 b5", **options))

    def test_the_program_serves_the_table_and_opens_its_book(self):
        self.serve(executable=self.prefix / "bin/largesse")
        for path in ("/", "/main.js", "/node_modules/cm-chessboard/src/Chessboard.js"):
            self.assertEqual(self.host.send("GET", path).status, 200)
        self.assertEqual(self.host.post("book", {"moves": "Nc3"})["value"], "win")

    def test_the_example_builds_with_cmake(self):
        build = self.folder / "build"
        output("cmake", "-S", self.example, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output("cmake", "--build", build)
        self.assert_answers(build / "first_moves")
        self.assert_answers(build / "first_moves_static")

    def test_the_example_builds_with_pkg_config(self):
        env = {**os.environ, "PKG_CONFIG_PATH": str(self.libdir / "pkgconfig")}
        flags = output("pkg-config", "--cflags", "--libs", "largesse", env=env).split()
        program = self.folder / "first_moves"
        strict = ("-std=c17", "-Wall", "-Wextra", "-pedantic", "-Werror")
        output("cc", *strict, self.example / "first_moves.c", *flags, "-o", program)
        self.assert_answers(program, env={"LD_LIBRARY_PATH": str(self.libdir)})

    def test_the_libraries_export_what_the_headers_declare(self):
        def names(*options):
            return set(
                re.findall(r"(?m)^\w+ [A-Z] (\S+)$", output("nm", "--defined-only", *options))
            )

        whole_api = output(
            "cc", "-E", self.prefix / "include/largesse/largesse.h", f"-I{self.prefix}/include"
        )
        declared = set(re.findall(r'visibility\("default"\)\)\)[^(;]*\b(\w+)\(', whole_api))
        self.assertIn("lg_version", declared)
        self.assertEqual(names("-D", self.libdir / "liblargesse.so"), declared)
        everything = names("-g", self.libdir / "liblargesse.a")
        self.assertEqual({name for name in everything if not name.startswith("lg_")}, set())

    def test_bash_completes_with_the_installed_program(self):
        script = """source "$1"; COMP_WORDS=(largesse pgn --to); COMP_CWORD=2
            _largesse "$2"; echo "${COMPREPLY[@]}" """
        completions = self.prefix / "share/bash-completion/completions/largesse"
        offered = output("bash", "-c", script, "bash", completions, self.prefix / "bin/largesse")
        self.assertEqual(offered, "--to-lang\n")
        self.assertIn(".TH LARGESSE", (self.prefix / "share/man/man1/largesse.1").read_text())


class PackagingTest(ProgramTest):
    def test_a_prefix_may_start_with_a_tilde(self):
        env = {"PATH": os.environ["PATH"], "HOME": "/home/ada"}
        steps = output("make", "--dry-run", "install", "PREFIX=~/.local", cwd=ROOT, env=env)
        self.assertIn('--prefix "/home/ada/.local"', steps)

    def test_the_debian_package_names_its_needs_and_keeps_to_debians_places(self):
        if not (shutil.which("dpkg-shlibdeps") and shutil.which("file")):
            skip_aloud("the tools that make a Debian package are absent")
        config = Path(PROGRAM).parent / "CPackConfig.cmake"
        quickly = ("-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none")
        output("cpack", "--config", config, *quickly, "-B", self.folder)
        (package,) = self.folder.glob("*.deb")
        needs = output("dpkg-deb", "--field", package, "Depends")
        for library in (
            "edit",
            "jansson",
            "microhttpd",
            "qrencode",
            "sqlite3",
            "utf8proc",
            "xxhash",
            "zstd",
        ):
            self.assertIn(f"lib{library}", needs)
        files = output("dpkg-deb", "--contents", package).split()
        for path in (
            "bin/largesse",
            "share/man/man1/largesse.1.gz",
            "share/zsh/vendor-completions/_largesse",
        ):
            self.assertIn(f"./usr/{path}", files)


class IncludeCheckTest(ProgramTest):
    def check(self, path, text):
        for name in ("src", "include"):
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copy(ROOT / "CMakeLists.txt", self.folder)
        (self.folder / path).write_text(text)
        check = [sys.executable, ROOT / "scripts/check_includes.py", self.folder]
        done = subprocess.run(check, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1)
        return done.stdout

    def test_it_finds_the_system_in_a_portable_module(self):
        lines = ["<sqlite3.h>", '"base/threads.h"', "<sys/socket.h>", '"base/clock.h"']
        text = "".join(f"#include {line}\n" for line in lines) + "long now = time(NULL);\n"
        self.assertEqual(
            [line.split(" but ")[1] for line in self.check("src/api/a.c", text).splitlines()],
            [
                "includes sqlite3.h",
                "includes base/threads.h, which includes pthread.h",
                "includes sys/socket.h",
                "includes base/clock.h",
                "calls time()",
            ],
        )

    def test_it_finds_an_include_that_runs_the_wrong_way(self):
        found = self.check("src/rules/a.c", '#include "cli/cli.h"\n#include <largesse/pgn.h>\n')
        self.assertIn("a.c:1: rules includes cli/cli.h", found)
        self.assertIn("a.c:2: rules includes largesse/pgn.h", found)
