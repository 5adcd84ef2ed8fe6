"""/api/docs in a browser that can reach nothing but the server."""

import pytest
from playwright.sync_api import expect

PATIENCE = {"timeout": 60_000}


@pytest.fixture
def complaints(page, server):
    """Requests to other hosts, which are stopped, and errors such as those of the CSP."""
    found = []

    def stop(route):
        found.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(f"{server.url}/"), stop)
    page.on("console", lambda message: message.type == "error" and found.append(message.text))
    page.on("pageerror", lambda error: found.append(str(error)))
    return found


def test_a_developer_signs_in_and_tries_a_route(page, server, complaints):
    ana = server.player()
    response = page.goto(f"{server.url}/api/docs")
    assert "default-src" in response.headers["content-security-policy"]
    page.get_by_role("button", name="Authorize").first.click()
    bearer = page.locator(".auth-container", has_text="Bearer")
    bearer.get_by_role("textbox").fill(ana.token)
    bearer.get_by_role("button", name="Apply credentials").click()
    bearer.get_by_role("button", name="Close").click()
    route = page.locator("#operations-Account-get_me")
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text(ana.email, **PATIENCE)
    assert complaints == []
