"""What web and mobile apps on other origins need."""

import pytest

from take6_project import well_known

APP = "https://app.example.org"


def test_a_listed_origin_may_send_and_read_the_apis_headers(settings, client):
    settings.CORS_ALLOWED_ORIGINS = [APP]
    asking = {"Origin": APP, "Access-Control-Request-Method": "POST"}
    allowed = client.options("/api/v1/games", headers=asking)["Access-Control-Allow-Headers"]
    assert {"authorization", "idempotency-key", "if-none-match"} <= set(allowed.split(", "))
    refusal = client.get("/api/v1/me", headers={"Origin": APP})
    assert refusal["Access-Control-Allow-Origin"] == APP
    assert {"ETag", "Retry-After"} <= set(refusal["Access-Control-Expose-Headers"].split(", "))
    assert "Access-Control-Allow-Credentials" not in refusal


@pytest.mark.parametrize(("path", "origin"), [("/api/v1/me", "https://b.test"), ("/healthz", APP)])
def test_other_origins_and_other_paths_are_closed(settings, client, path, origin):
    settings.CORS_ALLOWED_ORIGINS = [APP]
    assert "Access-Control-Allow-Origin" not in client.get(path, headers={"Origin": origin})


@pytest.mark.parametrize("name", ["apple-app-site-association", "assetlinks.json"])
def test_there_are_no_app_links_without_apps(client, name):
    assert client.get(f"/.well-known/{name}").status_code == 404


def test_apple_apps_may_open_links(settings, client):
    settings.TAKE6_APPLE_APPS = [well_known.apple_app("ABCDE12345.org.example.take6")]
    document = client.get("/.well-known/apple-app-site-association").json()
    (details,) = document["applinks"]["details"]
    assert details["appIDs"] == ["ABCDE12345.org.example.take6"]
    assert details["components"][-1] == {"/": "/*"}


def test_an_android_app_may_have_two_certificates(settings, client):
    first, second = ":".join(["AB"] * 32), ":".join(["CD"] * 32)
    typed = [f"org.example.take6:{first}", "org.example.take6:" + "cd" * 32]
    settings.TAKE6_ANDROID_APPS = [well_known.android_app(text) for text in typed]
    (statement,) = client.get("/.well-known/assetlinks.json").json()
    assert "delegate_permission/common.handle_all_urls" in statement["relation"]
    assert statement["target"] == {
        "namespace": "android_app",
        "package_name": "org.example.take6",
        "sha256_cert_fingerprints": [first, second],
    }
