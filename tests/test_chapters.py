from tests import chapters


def test_load_chapter_runs_every_assignment_to_a_constant(tmp_path, monkeypatch):
    lines = ["ONE, TWO = (1,), {}", "ONE += (2,)", "TWO[3] = 4", "X = 1 / 0", "slow = 1 / 0"]
    (tmp_path / "sample.py").write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.setattr(chapters, "NOTEBOOKS", tmp_path)
    chapter = chapters.load_chapter("sample")
    assert (chapter.ONE, chapter.TWO) == ((1, 2), {3: 4})
