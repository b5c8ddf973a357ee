import { iconButton } from "./controls.js";
import { h, withAttributes } from "./dom.js";
import { t } from "./i18n.js";
import { currentPath } from "./router.js";
import { openSettings } from "./settings-dialog.js";

/** Each section with the pages under it; its link leads to the first. */
const SECTIONS = [
  { label: t("Play"), pages: ["", "table"] },
  { label: t("Club"), pages: ["club", "tournament", "player"] },
  { label: t("Learn"), pages: ["learn", "dice"] },
  { label: t("Analyse"), pages: ["position", "enter", "study"] },
  { label: t("Library"), pages: ["library", "review", "practice"] },
];

export function header() {
  const links = SECTIONS.map(({ label, pages }) => h("a", { href: `#/${pages[0]}` }, label));
  function markCurrent() {
    SECTIONS.forEach(({ pages }, index) => {
      const current = pages.includes(currentPath()[0]);
      withAttributes(links[index], { "aria-current": current ? "page" : null });
    });
  }
  addEventListener("hashchange", markCurrent);
  markCurrent();
  const logo = h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 });
  return h(
    "header",
    { class: "site" },
    h("a", { class: "brand", href: "#/", "aria-label": "Nardi" }, logo, h("span", {}, "Nardi")),
    h("nav", { "aria-label": t("Sections") }, links),
    iconButton("settings", t("Settings"), openSettings),
  );
}
