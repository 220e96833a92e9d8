import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("script", [True, False])
def test_practising_on_a_phone(open_page, script):
    page = open_page("/practice", width=360, java_script_enabled=script)
    prompt = page.inner_text("#prompt")
    page.fill("#answer", "I")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#verdict")).to_contain_text("Not yet")
    page.get_by_role("button", name="Show the working").click()
    page.fill("#answer", page.inner_text("#working strong"))
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#verdict")).to_contain_text("Correct")
    page.get_by_role("link", name="Next question").click()
    expect(page.locator("#prompt")).not_to_have_text(prompt)


def test_uploading_a_class_and_downloading_its_marks(open_page):
    page = open_page("/practice/mark", java_script_enabled=False)
    table = "Name;(12)(23)\r\nZoë;(123)\r\n".encode("cp1252")
    page.set_input_files("#file", {"name": "class.csv", "mimeType": "text/csv", "buffer": table})
    page.get_by_role("button", name="Mark", exact=True).click()
    expect(page.locator("#right")).to_have_text("1")
    assert "Zo" not in page.url
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the marks").click()
    assert "Zoë" in download.value.path().read_text(encoding="utf-8-sig")
