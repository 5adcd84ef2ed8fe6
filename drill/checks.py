"""The promises about games and notices. Each check yields what breaks its promise."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from email.message import EmailMessage

from drill.ledger import Ledger, Place
from drill.site import ASIDE, Site, from_json

Findings = Iterator[str]


def lost_moves(site: Site, ledger: Ledger) -> Findings:
    recorded = defaultdict(list)
    for game, step, decisions in site.query("SELECT game_id, number, decisions FROM games_step"):
        for decision in from_json(decisions):
            if decision["by"] == "player":
                recorded[Place(game, step, decision["seat"])].append(decision)
    for place, move in ledger.acknowledged.items():
        if not any(move.items() <= decision.items() for decision in recorded[place]):
            yield f"{place}: {move} was acknowledged, and the record has {recorded[place]}"
    for place in ledger.forgotten:
        yield f"{place}: an acknowledged move was missing from a later view"


def steps_not_resolved_once(site: Site) -> Findings:
    """Resolving a step stores it, and then opens the next or finishes the game."""
    stored = Counter(site.query("SELECT game_id, number FROM games_step"))
    # A game aside is resigned in its last step, which is never resolved.
    resolved = f"CASE WHEN name = '{ASIDE}' THEN step - 1 ELSE step END"
    last_steps = dict(site.query(f"SELECT id, {resolved} FROM games_game"))
    followed: Counter[tuple[str, int]] = Counter()
    sequels = "type IN ('step_opened', 'game_finished')"
    for game, kind, facts in site.query(
        f"SELECT game_id, type, public FROM games_event WHERE {sequels}"
    ):
        step = from_json(facts)["step"] - 1 if kind == "step_opened" else last_steps[game]
        followed[game, step] += 1
    for game, last in last_steps.items():
        for step in range(1, last + 1):
            times = stored[game, step], followed[game, step]
            if times != (1, 1):
                yield f"Game {game}, step {step}: {times[0]} records and {times[1]} sequels"


def unfair_timeouts(site: Site, ledger: Ledger) -> Findings:
    timeouts = site.timeouts()
    for game, at in timeouts:
        if game not in ledger.safe_until:
            yield f"Game {game}: a player timed out who had days left"
        elif at < ledger.safe_until[game]:
            yield f"Game {game}: a player timed out {ledger.safe_until[game] - at} too soon"
    counts = Counter(game for game, _ in timeouts)
    for game in ledger.safe_until:
        if counts[game] != 1:
            yield f"Game {game}: its deadline fired {counts[game]} times"


def unfinished_games(site: Site, games: list[str]) -> Findings:
    statuses = dict(site.query("SELECT id, status FROM games_game"))
    for game in games:
        if (status := statuses.get(game, "gone")) != "finished":
            yield f"Game {game} is {status}"


def failed_audit(site: Site) -> Findings:
    audit = site.web.run("take6", "audit", check=False)
    if audit.returncode:
        yield from (audit.stdout + audit.stderr).splitlines() or ["It failed without a word"]


def notice_of(mail: EmailMessage) -> str:
    return str(mail["X-Take6-Notice"]).strip()


def received(site: Site) -> Counter[str]:
    """How often each notice arrived, by its id."""
    return Counter(map(notice_of, site.mail()))


def repeated_slow_mail(site: Site, ledger: Ledger) -> Findings:
    arrived = received(site)
    for uid in sorted(set(ledger.slow_mail)):
        if arrived[uid] != 1:
            yield f"The notice {uid} arrived {arrived[uid]} times"


def missing_notices(site: Site) -> Findings:
    """The games say which notices are due, and the mail server says which came."""
    arrived, told = received(site), set()
    columns = "uid, status, kind, topic, user_id, params"
    for uid, status, kind, game, user, params in site.query(f"SELECT {columns} FROM outbox_notice"):
        if uid in arrived:
            told.add((kind, game, user, from_json(params).get("step")))
        elif status != "dropped":
            yield f"The notice {uid} ({kind}) is {status}, and has not arrived"
    reads_digests = "SELECT user_id FROM outbox_preference WHERE digest_at IS NOT NULL"
    for game, step, status, user, awaited in site.query(
        "SELECT g.id, g.step, g.status, s.user_id, "
        f"s.awaited AND s.user_id NOT IN ({reads_digests}) "
        "FROM games_game g JOIN games_seat s ON s.game_id = g.id WHERE s.user_id IS NOT NULL"
    ):
        if awaited and ("your_turn", game, user, step) not in told:
            yield f"Game {game}, step {step}: {user} was not told that it is their turn"
        if status == "finished" and ("game_over", game, user, None) not in told:
            yield f"Game {game}: {user} was not told that it is over"
