"""The stage's line to the server: before Streamlit, through it, and with the server away."""

from playwright.sync_api import expect

from benchmarks.harness import follow_link, free_port, serve

# What iOS 17 or Chrome 112 lacks, as far as a script can take it away.
AT_THE_FLOOR = """
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
for (const [owner, names] of [
    [iterators, Object.getOwnPropertyNames(iterators).join(" ")],
    [window, "Iterator Float16Array requestIdleCallback scheduler navigation"],
    [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [Promise, "withResolvers try"],
    [URL, "canParse parse"], [AbortSignal, "any"], [RegExp, "escape"], [Uint8Array, "fromBase64"],
    [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
    [Response.prototype, "bytes"], [Blob.prototype, "bytes"], [URLSearchParams.prototype, "size"],
    [HTMLElement.prototype, "showPopover"], [Element.prototype, "checkVisibility"],
]) for (const name of names.split(" ")) delete owner[name];
"""


def through_streamlit(tab):
    tab.page.wait_for_selector("iframe[data-carrying]", state="attached", timeout=60_000)
    return tab


def test_the_stage_works_where_streamlit_never_starts(tab):
    tab.page.route("**/static/js/*", lambda route: route.fulfill(content_type="text/javascript"))
    tab.open("descent").choose("Table", "Auto MPG", "data")
    assert "mpg" in tab.text("[data-panel]")


def test_streamlit_carries_quick_requests_and_leaves_the_page_alone(tab):
    tab.page.add_init_script(AT_THE_FLOOR)
    through_streamlit(tab.open("descent?alpha=0.2"))
    tab.page.route("**/lab/answer", lambda _route: None)  # so that a lost reply is never made good
    assert (tab.page.url, tab.page.evaluate("history.length")) == (f"{tab.url}descent?alpha=0.2", 2)
    for turn in range(30):
        follow_link(tab.page, f"descent?data=generated&seed={turn}")
        tab.page.wait_for_timeout(turn % 6 * 70)
    follow_link(tab.page, "descent?data=cars")
    assert "mpg" in tab.settle().text("[data-panel]")
    tab.page.locator("h1").click(click_count=3)
    assert tab.page.evaluate("getSelection().toString()").strip() == "Gradient descent"
    tab.page.mouse.wheel(0, 500)
    tab.page.wait_for_function("scrollY > 0")
    # As Streamlit does while a reply is slow. A 404 would be a fault.
    tab.page.frames[1].evaluate(
        "Object.assign(new Image(), { src: 'static/media/busy.gif' }).decode().catch(() => {})"
    )
    assert tab.page.locator("link[rel=icon]").count() == 1
    assert tab.page.locator("#old-browser").count() == 0


def test_a_browser_below_the_floor_is_told(tab):
    tab.page.add_init_script("delete Array.prototype.toSorted")
    tab.page.route("**/streamlit.js", lambda route: route.fulfill(content_type="text/javascript"))
    tab.page.goto(tab.url)
    expect(tab.page.get_by_role("alert")).to_contain_text("iOS or Safari 17, Chrome 112")


def test_the_stage_notices_that_the_server_goes_and_returns(new_tab):
    port = free_port()
    with serve(port=port) as server:
        tab = through_streamlit(new_tab(url=server.url).open("descent"))
    away = tab.page.locator(".away")
    expect(away).to_be_visible(timeout=20_000)
    tab.menu("data").get_by_role("combobox", name="Table").select_option(label="Auto MPG")
    assert tab.page.locator("iframe, [role=dialog]").count() == 0
    with serve(port=port):
        expect(away).to_be_hidden(timeout=20_000)
        assert "mpg" in through_streamlit(tab).settle().text("[data-panel]")
        tab.page.goto("about:blank")
    tab.faults[:] = [fault for fault in tab.faults if "net::ERR_" not in fault]


def test_an_action_that_is_broken_or_too_large_does_not_stop_the_stage(tab):
    tab.open("descent")
    for values, notice in [("null", "a fault of its own"), ("'x'.repeat(13e6)", "too large")]:
        # Once, in place of the real request's empty list of actions.
        tab.page.evaluate(
            f"""() => {{
                const real = JSON.stringify;
                JSON.stringify = (thing, ...more) => {{
                    if (!thing?.addresses) return real(thing, ...more);
                    JSON.stringify = real;
                    return real({{ ...thing, actions: [{values}] }});
                }};
            }}"""
        )
        follow_link(tab.page, f"descent?data=generated&seed={len(values)}")
        assert notice in tab.settle().text()
    tab.faults[:] = [fault for fault in tab.faults if "413" not in fault]
