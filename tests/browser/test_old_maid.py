import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MOVE = "button[value=offer], .offered button"


def test_three_browsers_play_to_the_end(open_page, server):
    host = open_page("/cards/old-maid")
    host.fill("#room", "Algebra 1")
    host.fill("#name", "Host")
    host.get_by_role("button", name="Open a new room").click()

    by_link = open_page(host.get_attribute("#invitation", "href"), width=360, color_scheme="dark")
    assert Axe().run(by_link).violations_count == 0
    by_link.fill("#name", "By link")
    by_link.get_by_role("button", name="Take a seat").click()
    expect(by_link.locator("#status")).to_contain_text("Waiting for 1 more")

    by_name = open_page("/cards/old-maid", java_script_enabled=False)
    by_name.fill("#room", "algebra 1")
    by_name.fill("#name", "By name")
    by_name.get_by_role("button", name="Join this room").click()
    expect(by_name.locator("#status")).to_contain_text("turn")

    pages, checked = [host, by_link, by_name], set()
    while (view := server.http.get("/api/cards/old-maid?room=Algebra 1").json())["phase"] != "over":
        page = pages[view["turn"]]
        # The first turn of each kind arrives by polling or refresh; reloading the rest saves time.
        if (page, view["phase"]) in checked and view["phase"] == "draw":
            page.reload()
        expect(page.locator("#table")).to_have_attribute(
            "data-poll", re.compile(f"={view['version']}$"), timeout=20_000
        )
        if (page, view["phase"]) not in checked and page is not by_name:
            results = Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
        checked.add((page, view["phase"]))
        with page.expect_navigation():
            page.locator(MOVE).first.click()

    for seat, page in enumerate(pages):
        verdict = "You lose" if seat == view["loser"] else f"{view['players'][view['loser']]['name']} loses"
        expect(page.locator("#status")).to_contain_text(verdict, timeout=20_000)
        expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    assert Axe().run(host).violations_count == 0
