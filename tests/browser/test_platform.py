import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, watch


def test_the_admin_works_over_plain_http_and_outlives_a_crash(new_page, server, admin_user):
    page = new_page("desktop", user=admin_user)
    page.goto("/admin/")
    assert page.evaluate("isSecureContext") is False
    server.restart()
    page.reload()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()


def test_an_inline_script_is_blocked_and_noticed(new_page):
    page = new_page(allow=["Content Security Policy"])
    problems = []
    watch(page.context, problems, allow=())
    page.goto("/admin/login/")
    with page.expect_console_message():
        page.evaluate(
            """() => document.body.append(
                 Object.assign(document.createElement("script"), {text: "window.ran = true"}))"""
        )
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in problems[0]


def test_the_accessibility_check_can_fail(page):
    page.set_content("<img src='data:,'>")
    with pytest.raises(AssertionError, match="image-alt"):
        assert_accessible(page)
