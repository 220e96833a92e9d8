import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.html import Document


def text_at(page, address):
    """Wait for a page, and return its text with each formula once, in our notation."""
    page.wait_for_url(re.compile(address))
    return Document(httpx.Response(200, html=page.content())).text


@pytest.mark.parametrize("script", [True, False])
def test_a_subgroup_follows_from_tab_to_tab(open_page, script):
    page = open_page("/group?generators=D4", width=360, java_script_enabled=script)
    page.get_by_text("Look at one element").click()
    page.fill("#subgroup", "r")
    page.get_by_role("button", name="Show").click()
    page.get_by_role("link", name="Subgroups", exact=True).click()
    page.get_by_role("link", name="Quotient", exact=True).click()
    assert "With G = D4 and H = ⟨r⟩, G/H is C2" in text_at(page, "view=quotient")
    page.get_by_role("link", name="Conjugation").click()
    page.fill("#subgroup", "")
    page.fill("#a", "s")
    page.get_by_role("button", name="Show").click()
    assert "what commutes with s is ⟨r^2, s⟩" in text_at(page, "a=s")
    page.get_by_role("link", name="⟨r^2, s⟩").click()
    assert "H = {I, r^2, s, r^2 s}" in text_at(page, "subgroup=%3C")


def test_changing_the_group_keeps_the_view_and_its_field(open_page):
    page = open_page("/group?generators=Z12&view=quotient&subgroup=4")
    page.fill("#generators", "Z8")
    page.press("#generators", "Enter")
    assert "With G = Z8 and H = ⟨4⟩, G/H is C4" in text_at(page, "generators=Z8")


def test_back_on_count_says_which_colours_were_counted(open_page):
    page = open_page("/count?generators=cube&on=faces&colors=3")
    page.fill("#colors", "4")
    page.press("#colors", "Enter")
    expect(page.locator("#count")).to_have_text("240")
    page.go_back()
    expect(page.locator(".headline")).to_contain_text("57 colourings of the 6 faces with 3 colours")
    page.fill("#colors", "4")
    expect(page.locator(".text-changed:visible")).to_have_count(1)


def test_a_changed_choice_warns_even_when_folded_away(open_page):
    page = open_page("/group?generators=D4")
    page.click(".conventions summary")
    page.get_by_label("D8").check()
    page.click(".conventions summary")
    expect(page.locator(".order-changed:visible")).to_have_count(1)


@pytest.mark.parametrize(
    "path",
    ["/explain?", "/explain?expr=|D5|&", "/group?", "/group?generators=D5&", "/count?", "/count?generators=D5&"],
)
def test_the_dihedral_choice_shows_on_blank_pages_and_refusals(open_page, path):
    choice = open_page(f"{path}dihedral=order").get_by_label("D8 (Dummit")
    expect(choice).to_be_visible()
    expect(choice).to_be_checked()


@pytest.mark.parametrize(
    ("path", "example", "answer"),
    [("/explain", "conjugacy classes of D8", "{s, r^2 s},"), ("/help", "centre of D12", "{I, r^3}")],
)
def test_examples_follow_the_dihedral_choice(open_page, path, example, answer):
    page = open_page(f"{path}?dihedral=order")
    page.get_by_role("link", name=example, exact=True).click()
    expect(page.locator(".headline")).to_contain_text(answer)


def test_a_tapped_node_shows_its_subgroup_on_a_phones_first_screen(open_page):
    page = open_page("/group?generators=Z24&view=subgroups", width=360)
    page.locator("svg a", has_text="⟨6⟩").click()
    assert "In Z24, H = ⟨6⟩" in text_at(page, "subgroup=")
    expect(page.locator("p", has_text=re.compile("^In "))).to_be_in_viewport()


def test_the_box_asks_about_the_group_under_its_conventions(open_page):
    page = open_page("/group?generators=D8&dihedral=order", java_script_enabled=False)
    page.fill("#expr", page.input_value("#expr") + "Find |G|.")
    page.press("#expr", "Enter")
    expect(page.locator("#value")).to_have_text("8")
