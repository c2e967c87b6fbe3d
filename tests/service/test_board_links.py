"""Links on each real database. `tests/board` has the rest."""

from tests.board.club import Club, words


def test_a_link_is_read_past_a_move_in_progress_and_lives_its_whole_life(database_url):
    club = Club(database_url=database_url).start("Ann", "Bob")
    club.text("Cy", f"JOIN {club.code} Cy")
    old, guests = club.link("Ann"), club.link("Cy")
    with club.offline.store.write() as transaction:
        transaction.tables.lock(club.table_id)
        assert "Your hand" in words(club.get(old).text)
    new = club.link("Ann", "BOARD NEW")
    assert [club.get(link).status_code for link in (old, new, guests)] == [404, 200, 200]
    assert "Turn by turn" in words(club.play().get(new).text)
    club.offline.store.close()
