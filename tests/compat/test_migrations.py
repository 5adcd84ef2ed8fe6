from tests.compat.releases import digest, edited, for_each_release, releases


def test_a_release_is_frozen():
    assert releases(), "Without one, the other tests of this folder have nothing to check."


@for_each_release
def test_no_released_migration_is_edited(release):
    digests = release.read("migrations")["digests"]
    assert "games/migrations/0001_initial.py" in digests
    assert not edited(digests), "Sites have applied these already: add a migration instead."


def test_an_edit_and_a_deletion_are_noticed_but_not_a_new_file_or_line_ends(tmp_path):
    for name in "abc":
        (tmp_path / name).write_bytes(b"one\ntwo\n")
    digests = {name: digest(tmp_path / name) for name in "abc"}
    (tmp_path / "a").write_bytes(b"one\nthree\n")
    (tmp_path / "b").unlink()
    (tmp_path / "c").write_bytes(b"one\r\ntwo\r\n")
    (tmp_path / "d").write_bytes(b"new\n")
    assert edited(digests, tmp_path) == ["a", "b"]
