import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.server import ROOT

DRIVER = shutil.which("geckodriver") or shutil.which("geckodriver", path=ROOT / ".venv/gecko/bin")
FIREFOX = shutil.which("firefox-esr")


@pytest.fixture(scope="module")
def firefox():
    if not (DRIVER and FIREFOX):
        pytest.skip("Firefox or geckodriver is not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        yield driver


def wait_for_product(firefox, text):
    waiting = WebDriverWait(firefox, 30, 0.05, [WebDriverException])
    return waiting.until(lambda _: firefox.find_element("id", "productAB").text == text)


def test_pasting_two_rows(firefox, server):
    firefox.get(server.url)
    source = firefox.find_element("id", "bText")
    firefox.execute_script("arguments[0].value = '(12345\\n24153)'", source)
    source.send_keys(Keys.CONTROL, "a", "x")
    firefox.find_element("id", "aText").send_keys(Keys.CONTROL, "v", Keys.NULL, Keys.ENTER)
    assert wait_for_product(firefox, "(12453)")


def test_back_never_disagrees_unmarked(firefox, server):
    firefox.get(f"{server.url}/?a=(12)&b=(23)")
    firefox.find_element("css selector", "[value=ltr]").click()
    firefox.find_element("id", "bText").send_keys(Keys.ENTER)
    wait_for_product(firefox, "(132)")
    firefox.back()
    wait_for_product(firefox, "(123)")
    is_ticked = firefox.find_element("css selector", "[value=ltr]").is_selected()
    assert is_ticked == firefox.find_element("class name", "order-changed").is_displayed()


def test_back_shows_a_product_with_its_own_factors(firefox, server):
    firefox.get(f"{server.url}/?a=(12)&b=(23)")
    firefox.find_element("id", "bText").send_keys("(45)", Keys.ENTER)
    WebDriverWait(firefox, 30, 0.05).until(lambda _: "45" in firefox.current_url)
    firefox.back()
    wait_for_product(firefox, "(123)")
    assert firefox.find_element("id", "bText").get_property("value") == "(23)"


def test_a_typeset_answer_stands_in_rows_and_is_copied_as_text(firefox, server):
    firefox.get(f"{server.url}/explain?expr=<[[1,1],[0,1]]> in GL(2,3)")
    top, bottom = (each.rect for each in firefox.find_elements("css selector", "#value mtr")[:2])
    assert bottom["y"] >= top["y"] + top["height"] - 1
    firefox.execute_script("getSelection().selectAllChildren(document.getElementById('value'))")
    firefox.find_element("tag name", "body").send_keys(Keys.CONTROL, "c")
    answer = firefox.find_element("id", "answer")
    answer.send_keys(Keys.CONTROL, "v")
    assert answer.get_property("value") == "{[[1,0],[0,1]], [[1,1],[0,1]], [[1,2],[0,1]]}"
