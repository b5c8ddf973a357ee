import { classes, fill, h, withAttributes } from "../app/dom.js";
import { t } from "../app/i18n.js";

const TICK = 200;
const SHORT = 20_000;

/**
 * Keep the clocks and the signs of absence beside the players' names up to date.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("./seat.js").Seat} seat
 * @param {AbortSignal} signal
 */
export function runClocks(stage, seat, signal) {
  const faces = stage.badges.map((badge) => {
    const face = {
      away: h("span", { class: "tag" }, t("away")),
      delay: h("small"),
      time: h("span", { role: "timer" }),
    };
    fill(badge, face.away, seat.table.clock && [face.delay, face.time]);
    return face;
  });
  function tick() {
    const { state, opponent } = seat.table;
    const elapsed = seat.online ? performance.now() - seat.heardAt : 0;
    faces.forEach(({ away, delay, time }, player) => {
      const absent =
        opponent === "friend" && state.status === "playing" && !seat.present.players[player];
      away.toggleAttribute("hidden", !absent);
      if (!state.clock) return;
      const running = state.clock.running === player;
      const grace = running ? state.clock.delay_left - elapsed : 0;
      const left = Math.max(state.clock.left[player] + Math.min(grace, 0), 0);
      fill(delay, grace > 0 && `+${Math.ceil(grace / 1000)}`);
      fill(
        withAttributes(time, { class: classes({ clock: true, running, short: left < SHORT }) }),
        minutes(left),
      );
    });
  }
  const timer = setInterval(tick, TICK);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}

/** @param {number} milliseconds */
function minutes(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
