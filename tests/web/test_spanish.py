from accounts.models import User
from tests.games.helpers import start_game
from tests.web.tab import Tab


def test_pages_follow_the_account_and_else_the_browser(people):
    assert "La sexta carta se lleva" in Tab(**{"Accept-Language": "es"}).open("/how-to-play").text
    game_id = start_game(people[:2])
    User.objects.filter(pk=people[0].pk).update(language="es", time_zone="Europe/Madrid")
    tab = Tab(people[0]).open(f"/games/{game_id}")
    assert "Te toca: juega una carta" in tab.text
    assert "(Europa/Madrid)" in tab.text
