"""Draw the home-screen icons from static/icon.svg: `python -m tools.icons`. It needs Chromium."""

import shutil

from playwright.sync_api import sync_playwright

from nardi.web.app import STATIC

WOOD = "#6b3f22"
# Size, margin and background. Phones cut the last two to a shape of their own, so those are
# filled to the edges.
ICONS = {
    "192": (192, 0, "none"),
    "512": (512, 0, "none"),
    "180": (180, 0, WOOD),
    "maskable": (512, 24, WOOD),
}


def main() -> None:
    drawing = (STATIC / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (size, margin, background) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            # The points stand on the drawing's lower edge, so the margin goes on the other sides.
            style = f"margin: {2 * margin}px {margin}px 0; background: {background}"
            page.set_content(f'<body style="{style}; line-height: 0">{drawing}</body>')
            page.screenshot(path=STATIC / "icons" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
