"""The truth of an online round: its deal and its moves. Neither is ever edited."""

from django.db import models

from games.engine import state
from games.engine.notation import format_cards, format_table, parse_hand, parse_move
from games.engine.record import PlayedRound
from games.web.sealed import Sealed

from .round import Round


class Deal(Sealed, models.Model):
    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="deal")
    dealer = models.PositiveSmallIntegerField()
    hands = models.TextField(help_text="In seat order, with “ / ” between.")
    stock = models.TextField()

    def __str__(self) -> str:
        return f"Deal {self.pk}"

    @classmethod
    def of(cls, round: Round, deal: state.Deal) -> "Deal":
        return cls(
            round=round,
            dealer=deal.dealer,
            hands=format_table(deal.hands),
            stock=format_cards(deal.stock),
        )

    def played(self) -> PlayedRound:
        hands = tuple(map(parse_hand, self.hands.split("/")))
        moves = tuple(parse_move(move.text) for move in self.round.moves.all())
        return PlayedRound(state.Deal(self.dealer, hands, parse_hand(self.stock)), moves)


class Move(models.Model):
    class Actor(models.TextChoices):
        PERSON = "person"
        BOT = "bot"
        CLOCK = "clock"

    round = models.ForeignKey(Round, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField(help_text="The position that it was made on.")
    seat_number = models.PositiveSmallIntegerField()
    text = models.TextField()
    actor = models.CharField(max_length=6, choices=Actor, default=Actor.PERSON)
    command_id = models.CharField(max_length=64)

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["round", "version"], name="one_move_a_position"),
            models.UniqueConstraint(fields=["round", "command_id"], name="one_move_a_command"),
        ]

    def __str__(self) -> str:
        return self.text
