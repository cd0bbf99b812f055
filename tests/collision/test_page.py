from tools import collision_page


def test_the_counts_on_the_docs_page_are_current():
    page = collision_page.PAGE.read_text(encoding="utf-8")
    rows = [row.rsplit("|", 2)[0] for row in collision_page.table(repeats=1)]
    assert [row for row in rows if row not in page] == []
    assert rows[-1] == "| `collidesWith`, pixels | 0 (0.0%) | 0 (0.0%) "
