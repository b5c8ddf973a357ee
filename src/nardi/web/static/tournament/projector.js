// A projector has no one to scroll it: the page is made as large as fits, or else pages itself.

/** The size of the text, as a share of the window's height. */
const [LARGEST, SMALLEST] = [0.036, 0.017];
const SHRINK = 0.93;
const PAGE_TIME = 8000;
/** Here club.css stacks the columns, and the reader scrolls for themselves. */
const PHONE = matchMedia("(max-width: 700px)");

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @returns {() => void} Call it when the content has changed.
 */
export function fitToScreen(element, signal) {
  const { documentElement: root } = document;
  const overflows = () =>
    root.scrollHeight > innerHeight ||
    [root, ...element.querySelectorAll(".bracket")].some(
      (box) => box.scrollWidth > box.clientWidth,
    );
  function fit() {
    root.style.fontSize = "";
    if (PHONE.matches) return;
    for (let share = LARGEST; share >= SMALLEST; share *= SHRINK) {
      root.style.fontSize = `${share * Math.min(innerHeight, innerWidth)}px`;
      if (!overflows()) break;
    }
  }
  function turnPage() {
    if (PHONE.matches) return;
    const isAtEnd = scrollY + innerHeight >= root.scrollHeight - 1;
    scrollTo({ top: isAtEnd ? 0 : scrollY + 0.85 * innerHeight, behavior: "smooth" });
  }
  const timer = setInterval(turnPage, PAGE_TIME);
  addEventListener("resize", fit, { signal });
  signal.addEventListener("abort", () => (clearInterval(timer), (root.style.fontSize = "")));
  return fit;
}
