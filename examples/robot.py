"""A robot that bids and stakes from the file that "bullrun strategy --all" writes. It knows no rules of the game."""

import csv
from collections import defaultdict

RANKS = "A23456789TJQK"


class Robot:
    def __init__(self, path):
        self.rows = defaultdict(list)
        with open(path, newline="", encoding="utf-8-sig") as file:
            for row in csv.DictReader(file):
                self.rows[row["ranks"]].append(row)

    def row_for(self, cards):
        """Takes the cards that the seat sees, such as ["As", "Th", "5d", "joker"]."""
        naturals = [card for card in cards if "joker" not in card]
        ranks = sorted([0] * (len(cards) - len(naturals)) + [RANKS.index(card[0]) + 1 for card in naturals])
        suits = {card[1] for card in naturals}
        facts = {"spadeAce": "As" in naturals, "oneSuit": len(suits) <= 1, "allSpades": suits <= {"s"}}
        # An empty cell fits any cards.
        (row,) = (
            row
            for row in self.rows[" ".join(map(str, ranks))]
            if all(row[fact] in ("", str(holds).lower()) for fact, holds in facts.items())
        )
        return row

    def bid(self, cards, random):
        row = self.row_for(cards)
        bids = [int(name[len("chanceOfBid") :]) for name in row if name.startswith("chanceOfBid")]
        return random.choices(bids, [float(row[f"chanceOfBid{bid}"]) for bid in bids])[0]

    def stake(self, cards, bankers_bid):
        return int(self.row_for(cards)[f"stakeAtBid{bankers_bid}"])
