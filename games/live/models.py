"""What a match needs only while it is played online."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player, User
from games.models import Match, Round, Seat
from games.web.sealed import Sealed
from games.web.text import NAME_LENGTH

DAY = 24 * 60 * 60
CHAT_LENGTH = 200


class Proposal(models.TextChoices):
    PAUSE = "pause"
    FINISH = "finish"
    STOP = "stop"


class Opening(models.TextChoices):
    """How a lobby is filled, if not by its link."""

    SEARCH = "search"
    LISTED = "listed"
    CHALLENGE = "challenge"
    DECLINED = "declined"


class Table(Sealed, models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="table")
    # Someone present stands in as host while the owner is away.
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    size = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveIntegerField(default=0, help_text="0 for no clock.")
    hints = models.BooleanField(default=False)
    light_up = models.BooleanField(default=True)
    quick_bots = models.BooleanField(default=False, help_text="Computers pause for less.")
    by_agreement = models.BooleanField(
        default=False, help_text="Only named players sit here, and the host cannot end it alone."
    )
    opening = models.CharField(max_length=10, choices=Opening, blank=True)
    among_strangers = models.BooleanField(
        default=False, help_text="It has a clock, and nobody can show the others any text."
    )
    challenged = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    took_over = models.CharField(
        max_length=12, blank=True, help_text="The slug of a search that ended here."
    )

    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="+")
    position = models.PositiveIntegerField(default=0, help_text="Raised by each deal and move.")
    snapshot = models.JSONField(null=True, help_text="A cache of the round's deal and moves.")
    paused = models.BooleanField(default=False)
    abandoned = models.BooleanField(default=False, help_text="Computers play on with nobody there.")
    proposal = models.CharField(max_length=6, choices=Proposal, blank=True)

    moved_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True, help_text="What a stopped clock had left.")
    next_deal_at = models.DateTimeField(null=True)
    host_left_at = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False, help_text="This turn's mail has been sent.")
    mail_failures = models.PositiveSmallIntegerField(default=0, help_text="Since the last move.")
    mail_retry = models.DurationField(null=True, help_text="The next try, from the last move.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When the sweep must act.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Jobs begun since a write.")

    version = models.PositiveIntegerField(default=0)
    panels_version = models.PositiveIntegerField(
        default=0, help_text="The last version that changed more than the cards and the seat strip."
    )
    stamp = models.BigIntegerField(default=0, help_text="Random for each write; checks a cache.")

    class Meta:
        indexes = [
            models.Index(fields=["opening"], condition=models.Q(round=None), name="open_lobbies")
        ]

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("live:table", args=[self.match.slug])

    @property
    def is_slow(self) -> bool:
        """Whether the game goes on while its players are away."""
        return not self.turn_seconds or self.turn_seconds >= DAY

    @property
    def starts_itself(self) -> bool:
        """Whether it is a search or a challenge, whose seats and clock nobody sets."""
        return self.opening not in ("", Opening.LISTED)


class Chair(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="chair")
    first_holder = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who may take the seat back after moving it to another device.",
    )
    stand_in = models.BooleanField(default=False)
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    # What the player is told on their return.
    turns_timed_out = models.PositiveSmallIntegerField(default=0)
    was_stood_in = models.BooleanField(default=False)
    seen_round = models.PositiveSmallIntegerField(default=0, help_text="Last result dismissed.")
    hints_used = models.PositiveSmallIntegerField(default=0)
    hinted_position = models.PositiveIntegerField(default=0, help_text="Of the latest hint.")
    agrees = models.BooleanField(default=False)
    mail_language = models.CharField(max_length=10, blank=True, help_text="Empty for no mail.")

    def __str__(self) -> str:
        return f"Chair {self.pk}"


class Departure(models.Model):
    """Why a device lost a seat: what it is told, and whether it may take the seat back."""

    class Reason(models.TextChoices):
        LEFT = "left"
        REMOVED = "removed"
        MOVED = "moved"
        # By a link that the host made. The earliest of these marks the seat's owner.
        REISSUED = "reissued"
        ORGANISER = "organiser"
        NO_SHOW = "no_show"

    table = models.ForeignKey(Table, models.CASCADE, related_name="departures")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="departures")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason


class Note(models.Model):
    """A line of the table's chat: something said, or something done that all should know."""

    class Kind(models.TextChoices):
        CHAT = "chat"
        HINT = "hint"
        STAND_IN = "stand_in"
        RETURNED = "returned"
        NEW_LINK = "new_link"
        MOVED = "moved"
        DECLINED = "declined"
        NO_SHOW = "no_show"

    table = models.ForeignKey(Table, models.CASCADE, related_name="notes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.CharField(max_length=CHAT_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.text or self.kind


class Block(models.Model):
    """Two people who are never seated together, at the wish of one."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, help_text="As the blocker knew them.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(
                condition=~models.Q(blocker=models.F("blocked")), name="nobody_blocks_themselves"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Hall(models.Model):
    """Its one row is locked by whoever seats people without a link."""

    def __str__(self) -> str:
        return "The hall"


class Server(models.Model):
    """A running process. Its beat shows which connections are real, and how long all were down."""

    name = models.CharField(max_length=32, primary_key=True)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Connection(models.Model):
    channel = models.CharField(max_length=200, primary_key=True)
    server = models.CharField(max_length=32, db_index=True)
    table = models.ForeignKey(Table, models.CASCADE, related_name="connections")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    hidden = models.BooleanField(default=False, help_text="The page is open, but not on screen.")

    def __str__(self) -> str:
        return self.channel
