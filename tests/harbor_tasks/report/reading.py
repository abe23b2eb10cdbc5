"""Read a page as a person would."""


def cells(page, selector):
    """The text of each cell in a table's body, without the plots."""
    return page.eval_on_selector_all(
        f"{selector} tbody tr",
        """rows => rows.map(row =>
            [...row.querySelectorAll("th, td:not(.plot)")].map(cell => cell.textContent.trim()))""",
    )


def found(page):
    """How many answers fit the filters."""
    return int(page.inner_text("#found").split()[0].replace(",", ""))


def entry(page, name):
    """A labelled part of each open answer."""
    return page.locator(f".grade dt:text-is('{name}') + dd")


def found_by_links(page, selector):
    """Follow each link, and count the answers that it leads to."""
    return page.eval_on_selector_all(
        selector,
        """links => links.map(link => {
            link.click();
            return parseInt(document.getElementById("found").textContent.replaceAll(",", ""));
        })""",
    )


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def back(page):
    """Press Back, and wait until the page has been drawn."""
    page.go_back()
    settle(page)


def settle(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def is_in_sight(locator):
    """Whether the middle of an element is in the window, with nothing over it."""
    return locator.evaluate("""(element) => {
        const {x, y, width, height} = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def cut_off(page):
    """The text of each visible cell that reaches past its frame or the window."""
    return page.evaluate("""() => [...document.querySelectorAll("th, td")].filter((cell) => {
        const frame = cell.closest(".scroll, .panel, #list").getBoundingClientRect();
        const edge = Math.min(frame.right, innerWidth) + 1;
        return cell.checkVisibility() && cell.getBoundingClientRect().right > edge;
    }).map((cell) => cell.textContent)""")


def lowest_contrast(page, on_bare_paper=False):
    """The lowest WCAG contrast ratio of any visible text against what is behind it."""
    return page.evaluate(
        """(isBare) => {
            const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
                .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
                .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0);
            const behind = (element) => {
                const colour = isBare ? "rgb(255, 255, 255)" : getComputedStyle(element).backgroundColor;
                return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
            };
            const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
            return Math.min(...[...document.body.querySelectorAll("*")]
                .filter((element) => element.checkVisibility() && hasText(element))
                .map((element) => [getComputedStyle(element).color, behind(element)].map(luminance))
                .map((pair) => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05)));
        }""",
        on_bare_paper,
    )
