import pytest

from smsgame.carriers import Outcome
from smsgame.carriers.twilio.failures import advice, fate_of, needs_operator, outcome_of

CODES = {
    Outcome.TRY_LATER: [
        *(0, 1, 429, 20429, 500, 503, 20500, 20503, 21611, 30001, 30022, 30036),
        *(30017, 30410, 30023, 30027),
    ],
    Outcome.PHONE_OFF: [30003, 30008, 30450, 30610],
    Outcome.UNREACHABLE: [21211, 21408, 21612, 21614, 30004, 30005, 30006],
    Outcome.OPTED_OUT: [21610],
    Outcome.REFUSED: [30007, 21617],
    Outcome.NOTHING_GETS_THROUGH: [
        *(401, 20003, 10001, 20005, 30002, 21608, 572006, 63038, 30032, 30034),
        *(21212, 21606, 21609, 21701, 21703, 21704, 21711),
    ],
}


@pytest.mark.parametrize(("outcome", "codes"), CODES.items())
def test_each_known_code_has_its_outcome_and_advice(outcome, codes):
    assert {outcome_of(code) for code in codes} == {outcome}
    assert not [code for code in codes if "docs/api/errors" in advice(code)]


@pytest.mark.parametrize("status", [0, 400, 401, 429, 502])
def test_an_unknown_code_is_tried_later_whatever_its_http_status(status):
    assert fate_of(99999, status).outcome is Outcome.TRY_LATER


def test_one_carriers_daily_cap_is_for_the_operator_and_a_passing_fault_is_not():
    assert [needs_operator(code) for code in (30023, 30027, 30017)] == [True, True, False]


def test_advice_on_an_unknown_code_links_to_twilios_page_for_it():
    assert "errors/30019" in advice(30019)
