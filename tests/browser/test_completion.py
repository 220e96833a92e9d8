import pytest
from playwright.sync_api import expect


def test_a_question_is_completed_from_the_keyboard(open_page):
    page = open_page("/explain")
    box = page.locator("#expr")
    box.press_sequentially("How many subg")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("subgroups")
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", "continuation-0")
    box.press("Enter")
    expect(box).to_have_value("How many subgroups ")
    box.press_sequentially("does S3 have")
    box.press("Enter")
    expect(page.locator("#value")).to_have_text("6")


def test_escape_closes_the_list(open_page):
    page = open_page("/explain")
    page.locator("#expr").press_sequentially("index ")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.press("#expr", "Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()


@pytest.mark.parametrize("script", [True, False])
def test_one_press_settles_a_choice(open_page, script):
    page = open_page("/explain?expr=(123)(10+11)", java_script_enabled=script)
    page.get_by_role("button", name="a cycle of single points").click()
    expect(page.locator("#result")).to_have_text("(1 2 3)(10 11)")


def test_enter_sends_an_edit_and_not_the_first_choice(open_page):
    page = open_page("/?a=(123)(10+11)&b=(12)")
    page.fill("#aText", "(45)")
    page.press("#aText", "Enter")
    expect(page.locator("#aText")).to_have_value("(45)")
    expect(page.locator(".refusal")).to_have_count(0)
