"""Safari 16, played by a Chromium that has lost what Safari gained later."""

import re

import cv2
from playwright.sync_api import expect

from tests.dashboard_browser import PHONE, Screen
from tests.dashboard_server import ROOT
from tests.table_stream import table_picture

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_0 like Mac OS X) AppleWebKit/605.1.15 Version/16.0 Safari/604.1"
SAFARI_16 = r"""
const iterator = Iterator.prototype;
for (const name of Object.getOwnPropertyNames(iterator)) if (name !== "constructor") delete iterator[name];
for (const [owner, names] of [
  [window, "Iterator URLPattern OffscreenCanvas VideoFrame requestIdleCallback cancelIdleCallback scheduler"],
  [window, "CompressionStream DecompressionStream Float16Array Temporal DisposableStack cookieStore navigation"],
  [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom"],
  [Map.prototype, "getOrInsert getOrInsertComputed"], [WeakMap.prototype, "getOrInsert getOrInsertComputed"],
  [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [Promise, "withResolvers try"], [RegExp, "escape"],
  [URL, "canParse parse"], [URLSearchParams.prototype, "size"], [AbortSignal, "any"], [Intl, "DurationFormat"],
  [Error, "captureStackTrace isError"], [String.prototype, "isWellFormed toWellFormed"], [Response, "json"],
  [Uint8Array, "fromBase64 fromHex"], [Uint8Array.prototype, "toBase64 toHex"], [Blob.prototype, "bytes"],
  [Element.prototype, "checkVisibility computedStyleMap"], [HTMLElement.prototype, "showPopover popover"],
  [Document.prototype, "adoptedStyleSheets startViewTransition"], [Navigator.prototype, "userActivation wakeLock"],
  [ArrayBuffer.prototype, "transfer resize"], [RegExp.prototype, "unicodeSets"],
]) for (const name of names.split(" ")) delete owner[name];
const refusing = (Pattern, [source, flags], Made = Pattern) => {
  if (/v/.test(flags ?? "") || /\(\?<[=!]/.test(source)) throw new SyntaxError(`Not in Safari 16: ${source}`);
  return Reflect.construct(Pattern, [source, flags], Made);
};
window.RegExp = new Proxy(RegExp, { construct: refusing, apply: (Pattern, self, given) => refusing(Pattern, given) });
"""
# What cannot be taken from Chromium is looked for instead: static blocks, lookbehinds and import attributes.
NEWER_SYNTAX = re.compile(r"\bstatic *\{|\(\?<[=!]|[\"'`] *with *\{ *type")
# Those that would break a page, unlike a line that is merely not balanced.
NEWER_CSS = re.compile(
    r"color-mix|light-dark|\(from |@scope|@property|@starting-style|&|: *safe |\dr?lh\b|\((width|height) *[<>]"
    r"|(?<!-webkit-)backdrop-filter|:popover-open|anchor-name"
)


def test_every_kind_of_page_works_in_safari_16(dashboard, browser):
    device, scripts = browser.new_context(**PHONE, user_agent=IPHONE), []
    device.add_init_script(SAFARI_16)
    device.on("response", lambda response: response.url.endswith(".js") and scripts.append(response))
    screen = Screen(device, dashboard.start().address)
    screen.new_game(["Ann", "Bo"])
    screen.score_typed("Ann", 12)
    screen.has_totals(12, 0)
    screen.open("History")
    screen.tap("Review", screen.plain)
    expect(screen.plain.locator(".vega-embed").first).to_contain_text("Points")
    screen.page.goto(f"{dashboard.address}/?page=workbench")
    photo = cv2.imencode(".jpg", table_picture("R7"))[1].tobytes()
    screen.plain.locator("input[type=file]").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": photo})
    screen.plain.locator("[data-testid=stDataFrame]").scroll_into_view_if_needed()
    expect(screen.plain.locator("canvas td").first).to_have_text("red 7")
    assert screen.errors == []
    assert len(scripts) > 10
    newer = {url: NEWER_SYNTAX.findall(device.request.get(url).text()) for url in {script.url for script in scripts}}
    assert {url: found for url, found in newer.items() if found} == {}
    device.close()

    older = browser.new_context(locale="es")
    older.add_init_script("delete Array.prototype.toSorted")
    page = older.new_page()
    page.goto(dashboard.address, wait_until="commit")
    expect(page.get_by_text("Este navegador es demasiado antiguo")).to_be_visible()
    older.close()


def test_our_own_scripts_and_styles_need_nothing_newer():
    for pattern, newer in (("*.js", NEWER_SYNTAX), ("*.css", NEWER_CSS)):
        found = {path.name: newer.findall(path.read_text("utf-8")) for path in (ROOT / "companion").rglob(pattern)}
        assert found
        assert {name: uses for name, uses in found.items() if uses} == {}
