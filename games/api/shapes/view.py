"""What `games.views` builds."""

from rest_framework import serializers as s

from core.api.shapes import Shape, known, number, numbers, page_of
from games import models
from games.bots import LEVELS
from games.rules.moves import NO_SPECIAL
from games.rules.options import CHOICES, PRESETS
from games.rules.specials import SPECIALS
from games.rules.state import Phase
from games.rules.steps import ASK_SPECIALS

PLAYER_STATES = ("playing", "away", "autopilot", "resigned")
PAUSE_REASONS = ("absent", "staff")
CANCEL_REASONS = ("abandoned", "expired", "staff")


class Rules(Shape):
    """`GET /rules` describes each option."""

    preset = known(PRESETS)
    deck = known(CHOICES["deck"])
    between_rounds = known(CHOICES["between_rounds"])
    target = number("The total that ends the game.")
    rounds = number("If set, exactly this many are played.", allow_null=True)
    row_limit = number("The cards that a row holds.")
    deal = known(CHOICES["deal"])
    placement = known(CHOICES["placement"])
    specials = s.BooleanField()


class Row(Shape):
    row = number("Its number, which it keeps when another row leaves the table.")
    cards = numbers("Ascending.")
    heads = number("What its cards add up to.")
    limit = number("The cards that it holds; the next one takes it.")
    stopped = s.BooleanField(help_text="Blocked by the special `stop`.")


class RevealedCard(Shape):
    seat = number()
    card = number()


class Move(Shape):
    """Any of `you.options` can be sent back as it is. A field that is left out does not apply."""

    card = number("To play or draft; with `replace` or `shift`, the one to use.", required=False)
    row = number("To take; with a card, should it fit nowhere; or a special's.", required=False)
    cheapest = s.BooleanField(required=False, help_text="In place of `row`: the cheapest one.")
    special = known([NO_SPECIAL, *SPECIALS], required=False)
    option = number("In requests only: the Nth of `you.options`, from 1.", required=False)


class Player(Shape):
    seat = number()
    name = s.CharField()
    user_id = s.CharField(allow_null=True, help_text="null for a bot or a deleted account.")
    bot = known(LEVELS, "null for a person.", allow_null=True)
    state = known(PLAYER_STATES)
    away_until = s.DateTimeField(allow_null=True, help_text="The end of a vacation.")
    awaited = s.BooleanField(help_text="Whether the step still waits for this seat.")
    score = number("Heads taken, `round_score` included. The fewest win.")
    round_score = number()
    hand_size = number()
    special_count = number()
    rank = number("Set once the game has finished. Equal totals share one.", allow_null=True)


class You(Shape):
    """What only this viewer sees."""

    seat = number()
    hand = numbers("A picked card stays here until the reveal.")
    specials = s.ListField(child=known(SPECIALS))
    queue = numbers("Cards to be played or drafted for me, in order.")
    move = Move(allow_null=True, help_text="My move in this step, if I have made one.")
    options = Move(many=True, help_text="Every legal move of the open step, also after moving.")
    auto_row = s.BooleanField(help_text="Take the cheapest row without being asked.")
    ask_specials = known(ASK_SPECIALS, "When to be asked about using a special.")
    autopilot = s.BooleanField(help_text="A bot moves for me.")
    muted = s.BooleanField(help_text="No notices about this game.")


class Game(Shape):
    """A game as one viewer may see it."""

    id = s.CharField()
    name = s.CharField(help_text="May be empty.")
    status = known(models.Status.values)
    pause_reason = known(PAUSE_REASONS, allow_null=True)
    cancel_reason = known(CANCEL_REASONS, allow_null=True)
    version = number("Grows with every public change.")
    last_seq = number("The `seq` of the latest event.")
    visibility = known(models.Visibility.values)
    seats = number("All seats, taken or not.")
    held_seats = number("Those that pending invitations hold.")
    host_seat = number("null once the last person has left.", allow_null=True)
    step_seconds = number("The time for each step.")
    allow_vacation = s.BooleanField(help_text="Whether a vacation holds the deadline.")
    rules = Rules()
    invite_code = s.CharField(allow_null=True, help_text="For those seated, while it is open.")
    commitment = s.CharField(help_text="The SHA-256 of `secret`.")
    secret = s.CharField(allow_null=True, help_text="Behind every shuffle; shown at the end.")
    created_at = s.DateTimeField()
    changed_at = s.DateTimeField()
    round = number("null before the start.", allow_null=True)
    turn = number("Within the round; null before the start.", allow_null=True)
    step = number("A move names it. null before the start.", allow_null=True)
    phase = known([*Phase, "resolving"], "null unless the game is active.", allow_null=True)
    deadline = s.DateTimeField(allow_null=True, help_text="Then a move is made for the awaited.")
    rows = Row(many=True)
    revealed = RevealedCard(many=True, help_text="Face up, and not yet placed.")
    draft_pool = numbers("The cards that are left to draft.")
    players = Player(many=True, help_text="In seat order.")
    you = You(allow_null=True, help_text="null for a spectator.")
    winners = numbers("Seats, once the game has finished.")
    losers = numbers("The seats that reached the target.")
    rematch_id = s.CharField(allow_null=True, help_text="The game that follows this one.")


class Invitation(Shape):
    """As those seated see it."""

    id = s.CharField()
    game_id = s.CharField()
    status = known(models.Invitation.Status.values)
    name = s.CharField(allow_null=True)
    email = s.CharField(allow_null=True, help_text="Only for whoever typed it.")
    inviter_id = s.CharField(allow_null=True)
    created_at = s.DateTimeField()


class ReceivedInvitation(Shape):
    id = s.CharField()
    inviter_id = s.CharField(allow_null=True)
    inviter_name = s.CharField(allow_null=True)
    created_at = s.DateTimeField()
    game = Game()


GamePage = page_of(Game)
InvitationPage = page_of(Invitation)
ReceivedInvitationPage = page_of(ReceivedInvitation)
