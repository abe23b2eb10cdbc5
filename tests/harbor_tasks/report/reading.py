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
