// The walker's eyes, loaded into every page before its own scripts. It reads only what is drawn.
(() => {
  if (!location.protocol.startsWith("http")) return;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

  // The wood's grain takes a quarter of a walk's processor time to paint, and moves nothing.
  const plain = new CSSStyleSheet();
  plain.replaceSync(".grain { display: none }");
  document.adoptedStyleSheets = [plain];

  // Faults are kept in the tab's storage, so that a reload loses none.
  const fault = (text) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${text}\n`);
  addEventListener("error", (event) => fault(event.error?.stack ?? event.message));
  addEventListener("unhandledrejection", ({ reason }) => fault(reason?.stack ?? reason));
  addEventListener("securitypolicyviolation", (event) => fault(`blocked: ${event.blockedURI}`));
  new PerformanceObserver((list) => {
    for (const { name, responseStatus } of list.getEntries())
      if (responseStatus >= 500) fault(`${responseStatus} from ${name}`);
  }).observe({ type: "resource" });

  // A tap's click comes some time after the finger is lifted.
  let clickDue = 0;
  const isButton = ({ target }) => target.closest?.("button, label, summary");
  addEventListener(
    "pointerup",
    (event) => (clickDue = isButton(event) ? Date.now() + 2000 : 0),
    true,
  );
  addEventListener("click", () => (clickDue = 0), true);

  /** Why a person could not see or press an element, or null if they could. */
  function hindrance(element) {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    if (width < 8 || height < 8 || !element.checkVisibility({ opacityProperty: true }))
      return "is invisible";
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
      return `is out of view, at ${[left, top, right, bottom].map(Math.round)}`;
    const board = element.closest(".surface");
    for (const part of board ? [0.5] : [0.15, 0.5, 0.85]) {
      const found = document.elementFromPoint(left + part * width, top + part * height);
      if (!(board ?? element).contains(found))
        return `is covered by ${found?.outerHTML.slice(0, 80)}`;
    }
    return null;
  }

  function describe(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const { action, die, point } = element.dataset;
    return {
      kind: action ?? (die ? element.parentElement.dataset.input : element.classList[0]),
      point: point && Number(point),
      label: element.ariaLabel ?? element.textContent,
      x: x + width / 2,
      y: y + height / 2,
      hindrance: hindrance(element),
    };
  }

  async function until(found, milliseconds) {
    const end = Date.now() + milliseconds;
    for (let delay = 2; ; delay = Math.min(2 * delay, 30)) {
      const result = Date.now() > clickDue && found();
      if (result || Date.now() > end) return result || null;
      await pause(delay);
    }
  }

  function settledStage(ply) {
    const stage = document.querySelector(".stage[data-ply]");
    const busy = stage?.querySelector(".actions :is([aria-busy=true], [aria-disabled=true])");
    if (document.querySelector("dialog[open]")) return document.querySelector(".stage");
    return stage && Number(stage.dataset.ply) >= ply && !busy && stage;
  }

  function read(stage) {
    const dialog = document.querySelector("dialog[open]");
    const headline = stage.querySelector(".headline");
    const controls = dialog
      ? all("dialog[open] [data-action]")
      : all(".spots > *, .prompt :is([data-action], [data-die]):enabled");
    // On a small phone, a hint takes the place of the words.
    const texts = dialog ? [] : [stage.querySelector(".advice:not(:empty)") ?? headline];
    return {
      ply: Number(stage.dataset.ply ?? -1),
      dialog: Boolean(dialog),
      headline: headline.innerText,
      title: document.title,
      game: stage.querySelector(".series:not([hidden]) strong")?.textContent ?? null,
      pins: stage.querySelectorAll(".checker.pinned").length,
      result: Boolean(stage.querySelector(".result")),
      scores: all(".score[data-player]").map((score) => [
        Number(score.dataset.player),
        [...score.childNodes].find((node) => node.nodeType === Node.TEXT_NODE).data,
      ]),
      controls: controls.map(describe),
      texts: texts.map(describe),
      too_wide: document.documentElement.scrollWidth > innerWidth,
      refusal: all(".toast, .prompt .remark")
        .map((line) => line.textContent)
        .join(""),
    };
  }

  const find = (selector, index = 0) => until(() => all(selector)[index], 120_000);

  window.walker = {
    /** The table once it has drawn `ply` or a later one, or null if that takes too long. */
    async look(ply, milliseconds) {
      const stage = await until(() => settledStage(ply), milliseconds);
      return { view: stage && read(stage), faults: sessionStorage.faults ?? "" };
    },
    /** Wait for an element and scroll to it, as a person would for what is not due. */
    async reach(selector, index) {
      const element = await find(selector, index);
      for (const block of ["center", "start"])
        if (element && hindrance(element)) element.scrollIntoView({ block });
      return element && describe(element);
    },
    /** A browser's own menus cannot be pressed from outside, so a value is set as they set it. */
    async choose(selector, value) {
      const menu = await find(selector);
      menu.value = value;
      menu.dispatchEvent(new Event("change", { bubbles: true }));
    },
    drawn: () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    count: async (selector) => (await until(() => true, 3000), all(selector).length),
    value: async (selector) => (await find(selector)).value,
    address: async () => (await find(".stage"), location.hash),
    appears: async (selector) => Boolean(await find(selector)),
    gone: (selector) => until(() => !document.querySelector(selector), 120_000),
    store(items) {
      sessionStorage.clear();
      localStorage.clear();
      for (const [key, value] of Object.entries(items))
        localStorage.setItem(`nardi.v1.${key}`, JSON.stringify(value));
    },
  };
})();
