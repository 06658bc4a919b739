"""Balance and speed of the card game, as docs/reference/card-balance.md gives them. Fails if a target is missed."""

import argparse
import sys
from itertools import combinations
from math import sqrt
from random import Random
from time import process_time

from playbook.cards.catalogue import CARDS, DECKS, PEOPLES
from playbook.cards.computer import choose, decide
from playbook.cards.duel import Duel, Minifigure
from playbook.cards.moves import legal_moves
from playbook.cards.play import apply, deal
from playbook.cards.view import view


def played(
    decks: tuple[str, str], seed: str, first: int, at_random: bool = False, fair_start: bool = False
) -> Duel:
    """Player 0 is the computer. Views are left unbuilt, for speed: a test holds that the moves are the same."""
    duel, lot = deal([DECKS[each] for each in decks], seed, first, fair_start=fair_start), Random(seed)
    while (player := duel.to_move) is not None:
        moves = legal_moves(duel, player)
        apply(duel, lot.choice(moves) if len(moves) == 1 or (player and at_random) else decide(duel, moves))
    return duel


def balance(count: int, seed: str) -> bool:
    shares, firsts, turns, decked = {}, 0, 0, 0
    for pair in combinations(PEOPLES, 2):
        duels = [played(pair, f"{seed}:{pair}:{number}", number % 2) for number in range(count)]
        shares[pair] = sum(duel.winner == 0 for duel in duels) / count
        shares[pair[1], pair[0]] = 1 - shares[pair]
        firsts += sum(duel.winner == number % 2 for number, duel in enumerate(duels))
        turns += sum(duel.turn for duel in duels)
        decked += sum(duel.ending == "deck" for duel in duels)
    print("| wins against |", " | ".join(PEOPLES.values()), "|\n" + "|---" * (len(PEOPLES) + 1) + "|")
    for deck, name in PEOPLES.items():
        cells = ["" if other == deck else f"{shares[deck, other]:.1%}" for other in PEOPLES]
        print(f"| {name} |", " | ".join(cells), "|")
    total = count * len(shares) // 2
    print(
        f"First player wins {firsts / total:.1%}; {turns / total:.1f} turns; {decked} end by an empty deck."
    )
    return min(shares.values()) >= 0.4


def fair_start(count: int, seed: str) -> bool:
    """L12. It passes only if the whole 95% interval lies within 45% to 55%."""
    firsts = [
        played(pair, f"{seed}:{pair}:{number}", number % 2, fair_start=True).winner == number % 2
        for pair in combinations(PEOPLES, 2)
        for number in range(count)
    ]
    share, margin = sum(firsts) / len(firsts), 1.96 * sqrt(0.25 / len(firsts))
    print(f"With a fair start, the first player wins {share:.1%} ± {margin:.1%} of {len(firsts):,} duels.")
    return abs(share - 0.5) + margin <= 0.05


def against_random(count: int, seed: str) -> bool:
    shares, decks = [], list(PEOPLES)
    for deck in decks:
        duels = (
            played((deck, decks[number // 2 % len(decks)]), f"{seed}:{deck}:{number}", number % 2, True)
            for number in range(count)
        )
        shares.append(sum(duel.winner == 0 for duel in duels) / count)
        print(f"{PEOPLES[deck]} beat a random player in {shares[-1]:.1%}.", flush=True)
    return min(shares) >= 0.9


def crowded(seed: str) -> Duel:
    """Twenty Minifigures a side, and a hand of ten that could come from any deck."""
    lot, everything = Random(seed), dict.fromkeys(CARDS, 1)
    duel = deal([everything, everything], seed, 0, (100, 100))
    duel.turn, duel.players[0].hand = 41, lot.sample(list(CARDS), 10)
    for player in duel.players:
        for card in lot.choices([card for card in CARDS.values() if card.rank], k=20):
            duel.figures_summoned += 1
            player.minifigures.append(Minifigure(duel.figures_summoned, card.key, card.hlt))
    return duel


def speed(name: str, duels: list[Duel], last_turn: int) -> bool:
    """Processor time, with each view built, as it is in play."""
    moves: list[float] = []
    turns: list[float] = []
    for duel in duels:
        spent: dict[tuple[int, int], float] = {}
        while (player := duel.to_move) is not None and (turn := duel.turn) <= last_turn:
            began = process_time()
            apply(duel, choose(view(duel, player)))
            moves.append(process_time() - began)
            spent[turn, player] = spent.get((turn, player), 0) + moves[-1]
        turns += spent.values()
    print(f"{name}: slowest move {max(moves) * 1000:.0f} ms, slowest turn {max(turns) * 1000:.0f} ms.")
    return max(turns) < 0.5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=1000, help="for each pairing")
    parser.add_argument("--seed", default="studs")
    parser.add_argument("--fair-start", action="store_true", help="measure only that house option")
    asked = parser.parse_args()
    if asked.duels < 1:
        parser.error("--duels must be 1 or more")
    if asked.fair_start:
        return 0 if fair_start(asked.duels, asked.seed) else 1
    pairs = list(combinations(DECKS.values(), 2)) * 3
    met = [
        balance(asked.duels, asked.seed),
        fair_start(asked.duels, asked.seed),
        against_random(asked.duels, asked.seed),
        speed("In play", [deal(pair, f"{asked.seed}:{n}") for n, pair in enumerate(pairs)], 100),
        speed("Crowded", [crowded(f"{asked.seed}:{n}") for n in range(10)], 41),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
