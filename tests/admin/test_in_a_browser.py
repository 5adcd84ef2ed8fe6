from playwright.sync_api import expect

from tests.services.player import PASSWORD, start_game

PHONE = {"width": 360, "height": 740}


def test_staff_find_a_stuck_game_and_move_it_on(server, page):
    ana, ben = server.player(), server.player()
    game, staff = start_game([ana, ben], name="Stuck"), f"staff-{ana.name}"
    ana.move(game)
    server.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    account = ["--username", staff, "--email", f"{staff}@example.org"]
    server.run("take6", "createsuperuser", "--noinput", *account)
    # The console is where a breach of the content security policy, or a missing file, shows.
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))

    page.goto(f"{server.url}/admin/")
    page.get_by_label("Name or address").fill(staff)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_label("Find a game").fill(ben.email)
    page.get_by_role("button", name="Find it").click()
    page.get_by_role("link", name="Stuck").click()
    expect(page.locator("#diagnosis")).to_contain_text(f"Waiting for {ben.name},")
    expect(page.locator("#table .card")).to_have_count(4)

    page.get_by_role("link", name="Move for the missing players").click()
    page.get_by_label("Note for the log").fill("Asked by the host")
    page.get_by_role("button", name="Move for the missing players").click()

    expect(page.locator("#history")).to_contain_text(f"had a move made for {ben.name}")
    expect(page.get_by_role("row").filter(has_text="Asked by the host")).to_contain_text(staff)
    told = ben.call("GET", f"/games/{game}/events")["results"]
    assert [(e["type"], e["seat"]) for e in told if e.get("reason") == "staff"] == [
        ("moved_for_player", 2)
    ]
    assert complaints == []
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
