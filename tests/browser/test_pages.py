import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from permcalc import ask
from tests.support.samples import cycle

CLIPBOARD = ["clipboard-read", "clipboard-write"]
ONE_SUIT_EACH = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
PAGES = [
    "/",
    "/?a=(1236)(45)&b=231",
    f"/?a={cycle(1, 120)}&b=(1 2)",
    "/?a=(121)&b=(1",
    "/explain",
    "/explain?expr=(1345)(234)^2&answer=(12)&show=working",
    f"/explain?expr={cycle(1, 30)}",
    "/explain?expr=G = S3; (a) cosets of <(12)> (b) Draw its table and lattice. (c) |G| (d) Find blorp.",
    "/explain?expr=(a) subgroups of SL(2,3) (b) elements of D12 (c) (1 30) in two-line form",
    "/solve?a=(12)(34)&k=2&b=a&n=7",
    "/group",
    "/group?generators=D6&a=(26)(35)&point=1&subgroup=(26)(35)",
    "/group?generators=Rubik",
    *(f"/group?generators=D4&subgroup=r&view={view}" for view in ("table", "subgroups", "quotient", "sylow", "series")),
    "/count",
    "/count?generators=cube&on=faces&colors=2",
    "/count?generators=cube&on=diagonals",
    "/practice?seed=1&number=1&answer=(12)",
    "/practice?seed=1&count=3&key=true",
    "/practice/mark?table=name,(12)%0AAnn,(13)%0ABo,x",
    "/practice?show=sheet",
    "/practice?questions=(a) Find Z(D4).%0A(b) Find the blorp.",
    "/help",
    "/docs",
    "/nothing",
    "/cards",
    "/cards/shuffle?shuffles=out",
    f"/cards/bridge?pbn={ONE_SUIT_EACH}",
    "/cards/holdem?street=turn",
    "/cards/holdem?street=showdown",
    "/cards/old-maid",
]


@pytest.mark.parametrize("script", [True, False])
def test_filling_the_form(open_page, script):
    page = open_page("/", java_script_enabled=script)
    page.fill("#aText", "(1236)(45)")
    page.fill("#bText", "(123)(457)")
    page.get_by_role("button", name="Calculate").click()
    expect(page.locator("#productAB")).to_have_text("(1326)(57)")
    expect(page.locator("#powersB")).to_have_value("(123)(457)\n(132)(475)\nI")
    page.get_by_label("The left one").check()
    page.press("#bText", "Enter") if script else page.get_by_role("button", name="Calculate").click()
    expect(page.locator("#productAB")).to_have_text("(1362)(47)")


@pytest.mark.parametrize(
    ("pasted", "read"),
    [
        ("1 2 3 4\n3 1 2 4", "(132)"),
        ("\x12\r\n1 2 3\r\n2 3 1\x13", "(123)"),
        ("(1,2\\\n2,3)", "(1 22 3)"),
        ("(12345\n24153)", "(12453)"),
        ("[1 2 3 4 5\n2 4 1 5 3]", "(12453)"),
    ],
)
def test_pasting_two_rows(open_page, pasted, read):
    page = open_page("/", permissions=CLIPBOARD)
    page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
    page.press("#aText", "ControlOrMeta+v")
    page.press("#aText", "Enter")
    expect(page.locator("#productAB")).to_have_text(read)


def test_a_long_result_still_opens_its_working(open_page):
    page = open_page("/", java_script_enabled=False)
    page.fill("#aText", cycle(1, 2000))
    page.get_by_role("button", name="Calculate").click()
    page.get_by_label("working for a⁻¹").click()
    expect(page.locator("#result")).to_contain_text("(1 2000 1999 ")


def test_on_a_phone_calculate_is_under_the_inputs(open_page):
    page = open_page("/", width=360)
    inputs, action, products = (page.locator(f"td.{name}").bounding_box() for name in ("inputs", "action", "products"))
    assert inputs["y"] + inputs["height"] == pytest.approx(action["y"], abs=2)
    assert action["y"] < products["y"]


def test_checking_then_explaining_without_scripts(open_page):
    page = open_page("/explain", java_script_enabled=False)
    page.fill("#expr", "(12)(23)")
    page.fill("#answer", "(132)")
    page.get_by_role("button", name="Check my answer").click()
    expect(page.locator("#verdict")).to_contain_text("other order")
    expect(page.locator("#result")).to_have_count(0)
    page.get_by_role("button", name="Show the working").click()
    expect(page.locator("#result")).to_have_text("(123)")


def test_copy_buttons(open_page):
    page = open_page("/explain?expr=(12)(23)", permissions=CLIPBOARD)
    page.get_by_label("Copy GAP").click()
    expect(page.get_by_label("Copy GAP")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "(1,2,3)"


def test_the_api_docs_run_a_request(open_page):
    page = open_page("/docs")
    page.get_by_text("/api/multiply", exact=True).first.click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("(1326)(57)")


@pytest.mark.parametrize("width", [1280, 360])
def test_rotating_moves_hands_with_their_labels(open_page, width):
    page = open_page("/cards/bridge", width=width, java_script_enabled=False)

    def seats():
        boxes = {seat: page.locator(f"#{seat}").bounding_box() for seat in ("north", "east", "south", "west")}
        top, right = min(boxes, key=lambda seat: boxes[seat]["y"]), max(boxes, key=lambda seat: boxes[seat]["x"])
        assert len({(box["x"], box["y"]) for box in boxes.values()}) == 4
        return top, right, page.inner_text("#north")

    *places, north = seats()
    assert places == ["north", "east"]
    page.get_by_role("button", name="Rotate clockwise").click()
    page.wait_for_url("**rotation=1*")
    assert seats() == ("west", "north", north)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
@pytest.mark.parametrize("path", PAGES, ids=lambda path: path[:40])
def test_no_axe_violations_and_no_sideways_scroll(open_page, path, width, scheme):
    page = open_page(path, width=width, color_scheme=scheme)
    if path == "/docs":
        page.wait_for_selector(".opblock")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


SELECT = "id => getSelection().selectAllChildren(document.getElementById(id))"


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize("question", ["<[[1,1],[0,1]]> in GL(2,3)", "<r^2, s> in D6"])
def test_a_typeset_answer_is_copied_as_text_that_reads_back(open_page, question, script):
    page = open_page(f"/explain?expr={question}", java_script_enabled=script)
    page.evaluate(SELECT, "value")
    page.keyboard.press("ControlOrMeta+c")
    page.press("#answer", "ControlOrMeta+v")
    assert not script or page.input_value("#answer") == ask(question).value
    page.get_by_role("button", name="Check my answer").click()
    expect(page.locator("#verdict")).to_have_class("verdict right")


def test_a_link_that_is_a_formula_has_a_name(open_page):
    page = open_page("/group?generators=Z4&view=subgroups")
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    names = [each["name"]["value"] for each in nodes if each.get("role", {}).get("value") in ("link", "heading")]
    assert all(names)


def test_a_triple_click_takes_the_whole_answer(open_page):
    page = open_page("/explain?expr=elements of Dic3")
    page.click("#value", click_count=3)
    page.keyboard.press("ControlOrMeta+c")
    page.press("#answer", "ControlOrMeta+v")
    assert page.input_value("#answer").strip() == ask("elements of Dic3").value
