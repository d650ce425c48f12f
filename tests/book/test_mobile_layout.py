"""The layout of the built book in a mobile viewport, 390 pixels wide."""

import base64
import re

import pytest

from tests.book.built import PAGES, get_page_url, load_page

pytestmark = pytest.mark.browser

INSPECT_TABLES_JS = """tables => tables.map(table => {
    const container = table.parentElement, label = table.querySelector('tbody tr > *');
    const left = label.getBoundingClientRect().left;
    container.scrollLeft = container.scrollWidth;
    const caption = table.closest('figure')?.querySelector('figcaption') ?? table.caption;
    return {
        has_overflow:
            table.offsetWidth > container.clientWidth + 1 ||
            container.scrollWidth > container.clientWidth + 1,
        has_hint: getComputedStyle(container, '::before').content.includes('Swipe'),
        has_sticky_labels: Math.abs(label.getBoundingClientRect().left - left) < 2,
        is_caption_above:
            !caption || caption.getBoundingClientRect().top < label.getBoundingClientRect().top,
    };
})"""
FIND_CLIPPED_EQUATIONS_JS = """elements => elements.filter(element => {
    const box = element.getBoundingClientRect();
    return box.left < 0 || box.right > innerWidth - 8;
}).map(element => element.closest('section').id)"""
FIND_BROKEN_WORDS_JS = r"""table => {
    const walker = document.createTreeWalker(table, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode())
        for (const word of walker.currentNode.data.matchAll(/(?<=^|\s)[a-z_]+(?=[\s,]|$)/gi)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    return broken;
}"""


def test_overflowing_tables_are_rare_and_have_scroll_hint_and_sticky_labels(page):
    overflow_flags = []
    for name in PAGES:
        load_page(page, get_page_url(name))
        page.evaluate("new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)))")
        for table in page.locator("article table:visible").evaluate_all(INSPECT_TABLES_JS):
            assert table["has_hint"] == table["has_overflow"], name
            assert table["has_sticky_labels"] and table["is_caption_above"], name
            overflow_flags.append(table["has_overflow"])
    assert 0 < sum(overflow_flags) <= len(overflow_flags) / 10


def get_font_sizes(image_url, width):
    """Return the font sizes, in screen pixels, of an SVG data URL displayed at ``width`` pixels.

    Matplotlib scales each text's glyph outlines from a font size of 100.
    """
    svg = base64.b64decode(image_url.partition(",")[2]).decode()
    zoom = width / float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
    return [100 * float(scale) * zoom for scale in re.findall(r"scale\(([\d.]+) -\1\)", svg)]


def test_equations_fit_viewport_and_chart_fonts_are_legible(page):
    font_sizes, equation_count = [], 0
    for name in PAGES:
        load_page(page, get_page_url(name))
        equation_elements = page.locator("div.math mjx-math, .numbered > p")
        assert equation_elements.evaluate_all(FIND_CLIPPED_EQUATIONS_JS) == [], name
        equation_count += equation_elements.count()
        images = page.locator("figure.result img:visible")
        for image_url, desktop_url, width in images.evaluate_all(
            "images => images.map(image => [image.currentSrc, image.src, image.width])"
        ):
            assert image_url != desktop_url and width >= 340, name
            if image_url.startswith("data:image/svg"):
                font_sizes += get_font_sizes(image_url, width)
    assert equation_count > 52 and min(font_sizes) >= 10.5


def test_figure_click_opens_and_closes_enlarged_image(page):
    page.goto(get_page_url("notebooks/ledger"))
    inline_image = page.locator("figure.result img").first
    enlarged_image = page.locator("dialog.enlarged img")
    inline_image.click()
    assert enlarged_image.get_attribute("src") == inline_image.get_attribute("src")
    assert enlarged_image.bounding_box()["width"] > 2 * inline_image.bounding_box()["width"]
    enlarged_image.click()
    assert not enlarged_image.is_visible()


def test_credits_table_has_no_line_break_inside_words(page):
    page.goto(get_page_url("book/credits"))
    table = page.locator("table.credits")
    assert table.evaluate(FIND_BROKEN_WORDS_JS) == []
    table.evaluate("table => table.style.wordBreak = 'break-all'")
    assert table.evaluate(FIND_BROKEN_WORDS_JS)
