from django.dispatch import Signal

# Each is sent exactly once, inside the transaction that holds the club. If a receiver raises,
# nothing has happened, and the sweep tries again.

# With `season`, once the tables of its present matchday are dealt.
matchday_dealt = Signal()

# With `season` and `matchday`, once that matchday's standings are final. After the last one the
# season's status is `finished` already. The matchday that a cancellation cuts short sends none.
matchday_finished = Signal()
