"""A program that was built against a release works with today's library."""
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).parent


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def public_layouts(installation):
    """The offset of every field and the value of every enumerator."""
    corpus = ElementTree.fromstring(output("abidw", installation.library))
    public = [node for node in corpus.iter() if "include/hilo/" in node.get("filepath", "")]
    fields = {(struct.get("name"), member[0].get("name"), member.get("layout-offset-in-bits"))
              for struct in public for member in struct.findall("data-member")}
    return fields | {(enum.get("name"), item.get("name"), item.get("value"))
                     for enum in public for item in enum.findall("enumerator")}


def test_abidiff_finds_only_growth(old, new):
    output("abidiff", "--fail-no-debug-info", "--no-added-syms", "--suppressions",
           HERE / "growth.abignore", old.library, new.library)


def test_fields_and_enumerators_stay_where_they_are(old, new):
    released = public_layouts(old)
    assert {("hilo_value", "high", "64"), ("hilo_isa", "HILO_ISA_AVX2", "2")} <= released
    assert released - public_layouts(new) == set()


def build_caller(installation):
    program = installation.folder / "caller"
    output("cc", "-std=c99", "-Werror", "-I", installation.headers, HERE / "caller.c",
           installation.library, "-o", program)
    return program


def run_caller(program, installation, store):
    env = {**os.environ, "LD_LIBRARY_PATH": str(installation.library.parent)}
    assert str(installation.library) in output("ldd", program, env=env)
    return output(program, installation.folder / store, env=env)


def test_an_old_binary_and_its_source_print_the_same(old, new):
    binary = build_caller(old)
    released = run_caller(binary, old, "a.zarr")
    assert "53960757718747709498" in released
    assert run_caller(binary, new, "a.zarr") == released
    assert run_caller(build_caller(new), new, "b.zarr") == released
