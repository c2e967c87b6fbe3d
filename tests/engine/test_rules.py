"""One test for each rule, in the order of the rules page."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from bench.bots import CUBE
from engine.cards import CLUES, CLUES_BY_BACK, DECK, SUSPECTS, Back, Card, Kind
from engine.case import NeverGuilty, NotOneKiller, Puzzle, TwoCluesEnough, flaws
from engine.dealing import deal
from engine.events import Accused, Blocked, Discarded, Ending, Looked, Refuted, Searched, Swapped
from engine.legal import turn_moves
from engine.moves import (
    Agree,
    Announcement,
    Ask,
    Block,
    Coop,
    Discard,
    Doubt,
    IllegalMoveError,
    Reason,
    Search,
    Solve,
    Steal,
    Swap,
    Timeout,
)
from engine.rules import MAX_TURNS, apply
from engine.view import Mode, Phase
from tests.engine.games import INNOCENT, KILLER, TRUTH, laid_out, seen_by, unblocked

FOUL, FAIR, SCENE = Card.FOUL_PLAY_RED, Card.FAIR_PLAY_RED, Card.CRIME_SCENE_RED
HERRING, GREEN_HERRING = Card.RED_HERRING_RED, Card.RED_HERRING_GREEN
BLOCK, OTHER_BLOCK = Card.BLOCK_PURPLE, Card.BLOCK_GREEN
BLUE = Card.RED_HERRING_BLUE
RIGHT = Solve(KILLER, TRUTH)


def refused(state, seat, move):
    with pytest.raises(IllegalMoveError) as error:
        apply(state, seat, move)
    return error.value.reason


def announced(state, move):
    return apply(state, state.mover, move)[0]


class TestTheDeck:
    def test_it_has_52_cards_13_of_each_back(self):
        assert Counter(card.back for card in DECK) == dict.fromkeys(Back, 13)

    @pytest.mark.parametrize(
        ("kind", "red_purple_green_blue"),
        [
            (Kind.SUSPECT, [8, 0, 0, 0]),
            (Kind.CLUE, [0, 5, 5, 5]),
            (Kind.CRIME_SCENE, [1, 2, 2, 1]),
            (Kind.FAIR_PLAY, [1, 2, 1, 2]),
            (Kind.FOUL_PLAY, [1, 1, 2, 2]),
            (Kind.RED_HERRING, [1, 1, 2, 2]),
            (Kind.BLOCK, [0, 1, 1, 0]),
            (Kind.INTERROGATE, [0, 1, 0, 1]),
            (Kind.FULL_COOPERATION, [1, 0, 0, 0]),
        ],
    )
    def test_each_kind_has_its_backs(self, kind, red_purple_green_blue):
        backs = [card.back for card in DECK if card.kind is kind]
        assert [backs.count(back) for back in Back] == red_purple_green_blue

    def test_backs_are_public_in_hands_at_the_scene_and_going_onto_the_discards(self):
        state = laid_out([HERRING, Card.B1], [BLUE])
        view = state.view(1)
        assert sorted(view.backs[0]) == [Back.GREEN, Back.RED]
        assert view.scene == tuple(card.back for card in state.scene)
        assert seen_by(1, apply(state, 0, Discard(Card.B1))[1]) == [Discarded(0, Back.GREEN)]


class TestACase:
    def test_every_triple_fits_one_suspect_no_pair_is_enough_and_anyone_can_be_guilty(self):
        triples = list(product(*CLUES_BY_BACK.values()))
        assert {CUBE.fitting(triple) for triple in triples} == {(s,) for s in SUSPECTS}
        assert all(len(CUBE.fitting(triple[:2])) == 2 for triple in triples)
        assert flaws(CUBE) == []

    def test_each_way_of_breaking_that_is_found(self):
        assert {type(flaw) for flaw in flaws(Puzzle((255,) * 15))} == {NotOneKiller, NeverGuilty}
        assert TwoCluesEnough in {type(flaw) for flaw in flaws(Puzzle((1, *CUBE.masks[1:])))}


class TestSetUp:
    def test_good_cop_plays_40_cards_with_one_clue_of_each_letter_and_hands_of_5(self):
        state = deal(CUBE, [0] * 3, 1)
        in_play = [*sum(state.hands, ()), *state.scene, *state.locker]
        assert len(in_play) == 40
        assert sorted(card for card in in_play if card in CLUES) == list(state.truth)
        assert [clue.back for clue in state.truth] == [Back.PURPLE, Back.GREEN, Back.BLUE]
        assert [len(hand) for hand in state.hands] == [5, 5, 5]

    def test_the_clues_are_random(self):
        assert {clue for seed in range(60) for clue in deal(CUBE, [0, 0], seed).truth} == set(CLUES)

    def test_bad_cop_plays_all_52_with_hands_of_7_and_no_true_killer(self):
        state = deal(CUBE, [0] * 5, 1, Mode.BAD_COP)
        assert ([len(hand) for hand in state.hands], len(state.locker)) == ([7] * 5, 52 - 35 - 9)
        assert state.truth == state.boxed == ()

    def test_nine_cards_form_the_crime_scene_and_the_discards_start_empty(self):
        state = deal(CUBE, [0, 0], 1)
        assert (len(state.scene), len(state.locker), state.discards) == (9, 21, ())

    @pytest.mark.parametrize("seats", [1, 6])
    def test_a_game_seats_two_to_five(self, seats):
        with pytest.raises(ValueError, match="2 to 5"):
            deal(CUBE, [0] * seats, 1)

    def test_most_red_backs_goes_first_then_most_games_then_whoever_joined_first(self):
        ties = 0
        for seed in range(60):
            state = deal(CUBE, [0, 0, 0], seed)
            reds = [sum(card.back is Back.RED for card in hand) for hand in state.hands]
            most = [seat for seat in range(3) if reds[seat] == max(reds)]
            assert state.mover == most[0]
            assert deal(CUBE, [0, 1, 2], seed).mover == most[-1]
            ties += len(most) > 1
        assert ties

    def test_play_goes_round_in_joining_order(self):
        state, movers = laid_out([HERRING], [BLUE], [GREEN_HERRING]), []
        for _ in range(4):
            movers.append(state.mover)
            state, _ = apply(state, state.mover, Discard(state.hands[state.mover][0]))
        assert movers == [0, 1, 2, 0]

    def test_no_one_moves_out_of_turn(self):
        assert refused(laid_out([HERRING], [BLUE]), 1, Discard(BLUE)) is Reason.NOT_NOW


class TestATurn:
    def test_a_discard_is_unseen_draws_one_and_cannot_be_blocked(self):
        before = laid_out([HERRING], [BLOCK])
        state, reports = apply(before, 0, Discard(HERRING))
        assert (state.hands[0], state.discards) == ((before.locker[-1],), (HERRING,))
        assert seen_by(1, reports) == [Discarded(0, Back.RED, None)]
        assert (state.phase, state.mover) == (Phase.TURN, 1)

    def test_an_unblocked_play_is_carried_out_discarded_and_replaced(self):
        before = laid_out([Card.INTERROGATE_BLUE], [BLOCK])
        state, _ = unblocked(before, Ask(1))
        assert (state.hands[0], state.discards) == ((before.locker[-1],), (Card.INTERROGATE_BLUE,))

    def test_a_play_needs_its_card(self):
        assert refused(laid_out([HERRING], [BLUE]), 0, Steal(1, Back.BLUE)) is Reason.NO_ACTION_CARD

    def test_fair_play_gives_a_card_and_takes_one_and_only_those_two_see_the_faces(self):
        state, reports = unblocked(
            laid_out([FAIR, HERRING], [BLUE], [BLOCK]), Swap(1, Back.BLUE, HERRING)
        )
        assert (state.hands[0][0], state.hands[1]) == (BLUE, (HERRING,))
        public = Swapped(0, 1, Back.BLUE, Back.RED)
        assert seen_by(1, reports) == [replace(public, took=BLUE, gave=HERRING)]
        assert seen_by(2, reports) == [public]

    def test_foul_play_leaves_one_hand_smaller_and_the_other_larger(self):
        state, _ = unblocked(laid_out([FOUL], [BLUE, BLOCK]), Steal(1, Back.BLUE))
        assert (len(state.hands[0]), state.hands[1]) == (2, (BLOCK,))
        assert BLUE in state.hands[0]

    def test_crime_scene_takes_a_spot_and_leaves_a_card_face_down(self):
        before = laid_out([SCENE, KILLER], [BLUE])
        state, reports = unblocked(before, Search(4, KILLER))
        assert (state.scene[3], state.hands[0][0]) == (KILLER, before.scene[3])
        assert seen_by(1, reports) == [Searched(0, 4, before.scene[3].back, Back.RED)]

    def test_interrogate_shows_one_hand_to_the_asker_alone(self):
        _, reports = unblocked(laid_out([Card.INTERROGATE_BLUE], [BLUE], [BLOCK]), Ask(1))
        assert seen_by(0, reports)[0] == Looked(0, 1, ((1, (BLUE,)),))
        assert seen_by(2, reports) == [Looked(0, 1)]

    def test_full_cooperation_shows_every_other_hand(self):
        _, reports = unblocked(laid_out([Card.FULL_COOPERATION], [BLUE], [BLOCK]), Coop())
        assert seen_by(0, reports)[0].hands == ((1, (BLUE,)), (2, (BLOCK,)))

    @pytest.mark.parametrize("card", [HERRING, Card.A1, BLOCK])
    def test_a_red_herring_clue_or_block_can_only_be_discarded(self, card):
        state = laid_out([card], [BLUE])
        assert turn_moves(state.view(0)) == [Discard(card)]
        assert refused(state, 0, Block()) is Reason.NOT_NOW

    def test_among_cards_with_the_chosen_back_the_one_taken_is_random(self):
        games = [laid_out([FOUL], [Card.B1, GREEN_HERRING], seed=seed) for seed in range(20)]
        left = {unblocked(game, Steal(1, Back.GREEN))[0].hands[1] for game in games}
        assert left == {(Card.B1,), (GREEN_HERRING,)}

    def test_the_card_taken_is_never_the_card_given(self):
        for seed in range(20):
            game = laid_out([FAIR, GREEN_HERRING], [Card.B1], seed=seed)
            assert unblocked(game, Swap(1, Back.GREEN, GREEN_HERRING))[0].hands[1] == (
                GREEN_HERRING,
            )

    def test_the_stated_play_names_card_target_and_back_but_not_the_card_given(self):
        state = announced(laid_out([FAIR, KILLER], [BLUE]), Swap(1, Back.BLUE, KILLER))
        assert state.view(1).announced == Announcement(0, Kind.FAIR_PLAY, 1, Back.BLUE)

    def test_with_one_card_neither_fair_play_nor_crime_scene_can_be_played(self):
        assert refused(laid_out([FAIR], [BLUE]), 0, Swap(1, Back.BLUE, FAIR)) is Reason.ONE_CARD
        assert refused(laid_out([SCENE], [BLUE]), 0, Search(1, SCENE)) is Reason.ONE_CARD

    def test_one_crime_scene_can_be_left_while_playing_another(self):
        state, _ = unblocked(laid_out([SCENE, Card.CRIME_SCENE_BLUE], [BLUE]), Search(1, SCENE))
        assert (state.scene[0], state.discards) == (SCENE, (Card.CRIME_SCENE_BLUE,))

    @pytest.mark.parametrize(
        ("move", "reason"),
        [
            (Steal(0, Back.RED), Reason.BAD_TARGET),
            (Steal(7, Back.RED), Reason.BAD_TARGET),
            (Steal(1, Back.GREEN), Reason.NO_SUCH_BACK),
            (Search(10, FOUL), Reason.NO_SUCH_SPOT),
            (Search(1, SCENE), Reason.CARD_IN_USE),
            (Discard(KILLER), Reason.CARD_NOT_HELD),
            (Solve(FOUL), Reason.NOT_A_SUSPECT),
        ],
    )
    def test_an_illegal_move_has_a_reason(self, move, reason):
        assert refused(laid_out([FOUL, SCENE], [BLUE]), 0, move) is reason

    def test_the_moment_the_locker_is_empty_the_discards_are_shuffled_into_its_place(self):
        before = laid_out([HERRING], [BLUE])
        before = replace(before, locker=before.locker[:1], discards=before.locker[1:])
        state, _ = apply(before, 0, Discard(HERRING))
        assert state.discards == ()
        assert sorted(state.locker) == sorted((*before.discards, HERRING))
        assert state.locker[:-1] != before.discards

    def test_a_detective_whose_last_card_is_stolen_is_out(self):
        state, _ = unblocked(laid_out([FOUL], [BLUE], [HERRING]), Steal(1, Back.BLUE))
        assert (state.in_play, state.mover) == ([0, 2], 2)

    def test_with_fewer_than_two_in_play_nobody_wins(self):
        state, _ = unblocked(laid_out([FOUL], [BLUE]), Steal(1, Back.BLUE))
        assert (state.outcome.ending, state.outcome.winner) == (Ending.TOO_FEW, None)


class TestBlocks:
    def test_anyone_else_may_block_both_cards_go_and_the_blocker_draws_first(self):
        before = announced(laid_out([FOUL], [BLUE], [BLOCK]), Steal(1, Back.BLUE))
        state, _ = apply(before, 2, Block())
        assert state.hands == ((before.locker[-2],), (BLUE,), (before.locker[-1],))
        assert (state.discards, state.phase, state.mover) == ((FOUL, BLOCK), Phase.TURN, 1)

    def test_a_later_block_stays_in_hand_and_a_block_cannot_be_blocked(self):
        state = announced(laid_out([FOUL], [BLOCK], [OTHER_BLOCK]), Steal(1, Back.PURPLE))
        state, _ = apply(state, 1, Block())
        assert refused(state, 2, Block()) is Reason.NOT_NOW
        assert state.hands[2] == (OTHER_BLOCK,)

    def test_no_one_blocks_their_own_play_or_without_a_block(self):
        state = announced(laid_out([FOUL, BLOCK], [BLUE]), Steal(1, Back.BLUE))
        assert refused(state, 0, Block()) is refused(state, 1, Block()) is Reason.NOT_NOW

    def test_in_the_quick_variant_a_used_block_leaves_the_game(self):
        state = announced(laid_out([FOUL], [BLOCK], quick=True), Steal(1, Back.PURPLE))
        state, _ = apply(state, 1, Block())
        assert (state.discards, state.boxed[-1]) == ((FOUL,), BLOCK)


class TestSolvingGoodCop:
    def test_it_takes_the_suspects_card_and_three_stated_clues(self):
        assert refused(laid_out(list(TRUTH), [BLUE]), 0, RIGHT) is Reason.CARD_NOT_HELD
        assert refused(laid_out([KILLER], [BLUE]), 0, Solve(KILLER)) is Reason.CLUES_NOT_STATED

    def test_the_suspect_is_laid_face_down(self):
        state = announced(laid_out([KILLER], [BLUE]), RIGHT)
        assert state.view(1).announced == Announcement(0, Kind.SUSPECT)

    def test_blocked_the_card_goes_back_unseen_and_only_the_blocker_draws(self):
        before = announced(laid_out([KILLER], [BLOCK]), RIGHT)
        state, reports = apply(before, 1, Block())
        assert (state.hands, state.discards) == (((KILLER,), (before.locker[-1],)), (BLOCK,))
        assert seen_by(1, reports)[0] == Blocked(1, Announcement(0, Kind.SUSPECT), None)
        assert state.mover == 1

    def test_unblocked_the_clues_are_stated_and_the_suspect_revealed(self):
        state, reports = unblocked(laid_out([KILLER], [BLUE]), RIGHT)
        assert (state.phase, seen_by(1, reports)) == (Phase.VERDICT, [Accused(0, KILLER, TRUTH)])

    def test_if_all_agree_it_wins_right_or_not(self):
        state, _ = unblocked(laid_out([INNOCENT], [BLUE], [HERRING]), Solve(INNOCENT, TRUTH))
        state, _ = apply(state, 1, Agree())
        assert state.outcome is None
        state, _ = apply(state, 2, Agree())
        assert (state.outcome.ending, state.outcome.winner) == (Ending.AGREED, 0)

    @pytest.mark.parametrize("answer", [Doubt(), Timeout()])
    def test_doubted_or_met_with_silence_a_right_guess_wins_with_no_clue_held(self, answer):
        state, _ = apply(unblocked(laid_out([KILLER], [BLUE]), RIGHT)[0], 1, answer)
        assert (state.outcome.winner, state.outcome.clues, state.outcome.killer) == (
            0,
            TRUTH,
            KILLER,
        )

    @pytest.mark.parametrize(
        "wrong", [Solve(INNOCENT, TRUTH), Solve(KILLER, (Card.A3, *TRUTH[1:]))]
    )
    def test_wrong_in_any_part_the_solver_is_out_and_the_race_is_on(self, wrong):
        before = laid_out([KILLER, INNOCENT], [Card.B1], [HERRING])
        state, reports = apply(unblocked(before, wrong)[0], 2, Doubt())
        assert seen_by(2, reports) == [Refuted(0, TRUTH, (KILLER, INNOCENT))]
        assert state.hands == ((), (Card.B1,), (HERRING,))
        assert sorted(state.locker) == sorted((*before.locker, KILLER, INNOCENT))
        assert state.locker[:-2] != before.locker
        assert (state.scene, state.mover) == (before.scene, 1)
        assert state.view(2).killer() is KILLER

    def test_a_wrong_solve_between_two_leaves_no_winner(self):
        state, _ = unblocked(laid_out([INNOCENT], [BLUE]), Solve(INNOCENT, TRUTH))
        assert apply(state, 1, Doubt())[0].outcome.ending is Ending.TOO_FEW


class TestSolvingBadCop:
    def game(self, suspect=KILLER):
        return laid_out([suspect, *TRUTH], [BLOCK], [BLUE], mode=Mode.BAD_COP)

    def test_three_clues_and_the_suspect_they_fit_win_with_no_verdict(self):
        state, _ = unblocked(self.game(), Solve(KILLER))
        assert (state.outcome.winner, state.outcome.clues, state.outcome.killer) == (0, TRUTH, None)

    def test_blocked_the_blocker_takes_the_suspect_and_draws_and_the_solver_does_not(self):
        before = announced(self.game(), Solve(KILLER))
        state, reports = apply(before, 1, Block())
        assert state.hands[:2] == (TRUTH, (KILLER, before.locker[-1]))
        assert [seen_by(seat, reports)[0].seized for seat in range(3)] == [KILLER, KILLER, None]

    def test_cards_that_do_not_fit_are_refused(self):
        assert refused(self.game(INNOCENT), 0, Solve(INNOCENT)) is Reason.DOES_NOT_FIT


def test_after_300_turns_the_case_closes_unsolved():
    state = replace(laid_out([HERRING], [BLUE]), turns_played=298)
    state, _ = apply(state, 0, Discard(HERRING))
    assert state.outcome is None
    state, _ = apply(state, 1, Discard(BLUE))
    assert (state.turns_played, state.outcome.ending) == (MAX_TURNS, Ending.TOO_LONG)
