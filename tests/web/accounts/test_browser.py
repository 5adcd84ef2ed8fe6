"""The life of an account in Chromium, on a real server."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.services.player import PASSWORD
from tests.services.processes import wait_until


def mailed_link(server, address, page):
    def links():
        texts = (mail.get_body("plain").get_content() for mail in server.mail(address))
        return re.findall(rf"http\S+/{page}/\S+", "".join(texts))

    return wait_until(links, f"a link to {page}")[-1]


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_an_account_lives_and_ends_without_scripts(browser, server):
    with browser.new_context(java_script_enabled=False, base_url=server.url) as context:
        page = context.new_page()
        page.goto("/settings")
        page.get_by_role("main").get_by_role("link", name="Create an account").click()
        page.get_by_label("Name").fill("Noscript")
        page.get_by_label("Mail address").fill("noscript@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(page.get_by_text("Not verified", exact=True)).to_be_visible()

        page.goto(mailed_link(server, "noscript@example.org", "verify-email"))
        press(page, "Verify my address")
        page.goto("/settings")
        expect(page.get_by_text("Verified", exact=True)).to_be_visible()
        page.get_by_label("It is my turn").uncheck()
        press(page, "Save notices")
        expect(page.get_by_label("It is my turn")).not_to_be_checked()
        expect(page.get_by_label("A game has ended")).to_be_checked()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my data").click()
        assert "noscript@example.org" in download.value.path().read_text()

        page.get_by_role("link", name="Delete my account").click()
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("I understand").check()
        press(page, "Delete my account")
        expect(page.get_by_text("Your account is deleted.")).to_be_visible()
        page.goto("/settings")
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_the_pages_are_accessible_and_fit_a_phone(browser, server):
    phone = {"viewport": {"width": 390, "height": 800}, "timezone_id": "Europe/Madrid"}
    name = "m" * 40
    with browser.new_context(
        **phone, color_scheme="dark", locale="es", base_url=server.url
    ) as context:
        page = context.new_page()

        def check(path=None):
            if path:
                page.goto(path)
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
            assert page.get_attribute("html", "lang") == "es"
            found = Axe().run(page).response["violations"]
            assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []

        page.goto("/sign-up")
        for field, text in {"username": name, "email": f"{name}@example.org"}.items():
            page.fill(f"[name={field}]", text)
        page.fill("[name=password]", "short")
        press(page, "Crear mi cuenta")
        check()
        page.fill("[name=password]", PASSWORD)
        press(page, "Crear mi cuenta")
        check("/settings")
        page.emulate_media(color_scheme="light")
        check()
        expect(page.locator("[name=time_zone]")).to_have_value("Europe/Madrid")
        check(mailed_link(server, name, "verify-email"))
        check("/delete-account")
        check(mailed_link(server, name, "unsubscribe"))
        check("/nowhere")
