"""Parse a short text and photograph its page for the README: python benchmarks/screenshot.py

Needs Playwright, and Chromium on the PATH.
"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

import rhetora
from rhetora.views.html import render

TEXT = """\
The old bridge will close in May because the winter floods have weakened its piers. \
Engineers say that the repairs will take six months.

Although the ferry is slower, it will carry passengers for free while the work goes on. \
If the river runs too high, buses will take the coast road instead.

Shop owners feared for their summer trade, so the council has cut their rent. \
It will also open a market on the quay to draw visitors.
"""

MAX_BYTES = 250_000
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def launch(driver: Playwright) -> Browser:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise SystemExit("there is no chromium on the PATH")
    return driver.chromium.launch(executable_path=chromium, args=[*OFFLINE, "--disable-lcd-text"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent.parent / "docs" / "page.png")
    output = parser.parse_args().output

    doc = rhetora.parse(TEXT)
    doc.id = "The old bridge"
    with sync_playwright() as driver:
        browser = launch(driver)
        height = max(800, 290 + 32 * len(doc.edus))
        page = browser.new_page(viewport={"width": 1240, "height": height}, device_scale_factor=1)
        page.set_content(render(doc))
        page.locator(".relation", has_text="because").first.hover()
        page.screenshot(path=output)
    size = output.stat().st_size
    print(f"{output}: {size / 1000:.0f} KB")
    if size > MAX_BYTES:
        raise SystemExit(f"over {MAX_BYTES // 1000} KB: lower device_scale_factor")


if __name__ == "__main__":
    main()
