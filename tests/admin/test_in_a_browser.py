from playwright.sync_api import expect

from tests.services.player import PASSWORD, start_game

PHONE = {"width": 360, "height": 740}


def sign_in_as_staff(server, page, name):
    server.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    account = ["--username", name, "--email", f"{name}@example.org"]
    server.run("take6", "createsuperuser", "--noinput", *account)
    page.goto(f"{server.url}/admin/")
    page.get_by_label("Name or address").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def test_staff_find_a_stuck_game_and_move_it_on(server, page):
    ana, ben = server.player(), server.player()
    game, staff = start_game([ana, ben], name="Stuck"), f"staff-{ana.name}"
    ana.move(game)
    # The console is where a breach of the content security policy, or a missing file, shows.
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))

    sign_in_as_staff(server, page, staff)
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


def test_the_sections_fit_one_line_of_a_laptop(server, page):
    page.set_viewport_size({"width": 1265, "height": 720})  # 1280, less a scroll bar
    sign_in_as_staff(server, page, f"staff-{server.player().name}")
    expect(page.locator(".sections")).to_be_visible()
    page.wait_for_load_state()
    boxes = [link.bounding_box() for link in page.locator(".sections a").all()]
    assert len({box["y"] for box in boxes}) == 1


def test_a_second_tap_on_an_outcome_finds_no_other_under_it(server, page):
    ana, ben = server.player(), server.player()
    players = ana.view(start_game([ana, ben]))["players"]
    report = ana.call("POST", "/reports", {"user_id": players[1]["user_id"], "reason": "spam"})
    page.set_viewport_size(PHONE)
    sign_in_as_staff(server, page, f"staff-{ana.name}")
    expect(page.locator(".sections")).to_be_visible()
    page.goto(f"{server.url}/admin/reports/report/{report['id']}/change/")
    page.get_by_role("button", name="Silence for a day").click()
    expect(page.get_by_role("status")).to_contain_text("Silenced for a day")
    expect(page.locator("#outcomes").get_by_role("button")).to_have_count(0)
    page.get_by_text("Further outcomes").click()
    page.get_by_role("button", name="End the silence").click()
    expect(page.get_by_role("status")).to_contain_text("Ended the silence")
