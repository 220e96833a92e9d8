import itertools
import math
import random
from collections import Counter

import pytest

from permcalc import Permutation
from permcalc.cards import deck, mixing, shuffles
from tests.support.html import Document
from tests.support.samples import data

FACTS = data("cards")


@pytest.mark.parametrize("fact", FACTS["shuffles_of_52"], ids=lambda fact: fact["shuffle"])
def test_published_shuffles(client, fact):
    answer = client.answer("cards/shuffle", shuffles=fact["shuffle"])
    assert (answer["result"], answer["order"]) == (fact["permutation"], fact["order"])
    assert answer["deck"][:6] == fact["top_six_after"]


@pytest.mark.parametrize(
    ("chain", "after"),
    [
        ("out", [1, 4, 2, 5, 3]),
        ("in", [3, 1, 4, 2, 5]),
        ("monge", [4, 2, 1, 3, 5]),
        ("milk", [3, 2, 4, 1, 5]),
        ("Cut 2; reverse", [2, 1, 5, 4, 3]),
        ("cut 1^2, reverse x3", [2, 1, 5, 4, 3]),
        ("reverse\ncut 2", [3, 2, 1, 5, 4]),
    ],
)
def test_an_odd_deck_by_the_definitions(client, chain, after):
    assert client.answer("cards/shuffle", shuffles=chain, cards=5)["deck"] == after


@pytest.mark.parametrize(
    ("chain", "spelt_out"),
    [
        ("(out, in)^2", "out, in, out, in"),
        ("(out, in)", "out, in"),
        ("monge, (cut 3; (in)x2) x2", "monge, cut 3, in, in, cut 3, in, in"),
        ("(out, (1 2))*2", "out, (1 2), out, (1 2)"),
    ],
)
def test_brackets_group_shuffles(client, chain, spelt_out):
    grouped, plain = (client.answer("cards/shuffle", shuffles=each) for each in (chain, spelt_out))
    assert (grouped["result"], grouped["notes"]) == (plain["result"], [])


@pytest.mark.parametrize("chain", ["(A B)", "[B, A]", "(out in)", "(out, in)^-1", "(out)(in)", "(out, in)^999999"])
def test_a_chain_is_never_a_cycle_of_words(client, chain):
    assert client.refusal("cards/shuffle", shuffles=chain)["field"] == "shuffles"


def test_a_riffle_is_replayed_by_its_link(client):
    page = Document(client.get("/cards/shuffle", shuffles="riffle, out, riffle"))
    for link in ("Link to this result", "Explain this shuffle"):
        assert Document(client.get(page.link(link)))["result"].text == page["result"].text


def test_the_group_link(client):
    page = Document(client.get("/cards/shuffle", shuffles="out, in, out", cards=24))
    assert Document(client.get(page.link("The group that these shuffles generate")))["order"].text == "194,641,920"


@pytest.mark.parametrize(
    ("chain", "span"),
    [("out, bend", (5, 9)), ("cut", (0, 3)), ("cut 53", (0, 6)), ("in, (1 53)", (4, 10)), ("out), in", (0, 4))],
)
def test_bad_shuffles_are_marked(client, chain, span):
    error = client.refusal("cards/shuffle", shuffles=chain)
    assert (error["field"], error["start"], error["end"]) == ("shuffles", *span)


def test_published_riffle_distances():
    assert [round(each, 3) for each in mixing.distances(52)[:10]] == list(FACTS["riffle_total_variation"].values())


def test_riffles_have_the_distribution_that_the_formula_assumes():
    class Coins:
        def __init__(self, coins):
            self.coins = iter(coins)

        def random(self):
            return next(self.coins)

    outcomes = Counter(
        tuple(shuffles.riffle(shuffles.riffle([1, 2, 3, 4], Coins(coins[:4])), Coins(coins[4:])))
        for coins in itertools.product((0, 1), repeat=8)
    )
    distance = sum(abs(outcomes[order] / 256 - 1 / 24) for order in itertools.permutations([1, 2, 3, 4])) / 2
    assert math.isclose(distance, mixing.distances(4)[1])


def test_a_uniform_shuffle_sends_the_top_card_anywhere():
    rng = random.Random(1)
    landings = Counter(deck.uniform_shuffle(rng)(1) for _ in range(5200))
    # Chi-squared with 51 degrees of freedom passes 88 once in a thousand.
    assert sum((landings[place] - 100) ** 2 / 100 for place in range(1, 53)) < 88


def test_a_shuffle_sends_old_position_to_new():
    assert deck.shuffled_deck(Permutation("(1 2 52)"))[:3] == ["2c", "As", "Qs"]
