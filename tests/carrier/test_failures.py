import pytest

from smsgame.carrier.failures import Remedy, advice, remedy_for

CODES = {
    Remedy.RETRY: [0, 1, 429, 20429, 500, 503, 20500, 20503, 21611, 30001, 30022, 30036],
    Remedy.RETRY_ONCE: [30003, 30008],
    Remedy.UNREACHABLE: [21211, 21614, 30004, 30005, 30006],
    Remedy.OPTED_OUT: [21610],
    Remedy.DROP: [30007, 21617],
    Remedy.SETUP: [20003, 21408, 21608, 30034],
}


@pytest.mark.parametrize(("remedy", "codes"), CODES.items())
def test_each_known_code_has_its_remedy_and_its_own_advice(remedy, codes):
    assert {remedy_for(code) for code in codes} == {remedy}
    assert not [code for code in codes if "docs/api/errors" in advice(code)]


@pytest.mark.parametrize(
    ("status", "remedy"),
    [(0, Remedy.DROP), (400, Remedy.DROP), (429, Remedy.RETRY), (502, Remedy.RETRY)],
)
def test_an_unknown_code_is_judged_by_its_http_status(status, remedy):
    assert remedy_for(99999, status) is remedy


def test_advice_on_an_unknown_code_links_to_twilios_page_for_it():
    assert "errors/30019" in advice(30019)
