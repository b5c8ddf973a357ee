import { classes, fill, h, withAttributes } from "../app/dom.js";
import { t } from "../app/i18n.js";

/** A clock with less than this many milliseconds left turns red. */
const SHORT = 20_000;

/**
 * Put the clocks and the signs of absence beside the players' names.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("./seat.js").Seat} seat
 * @returns {() => void} Brings them up to date.
 */
export function clocksOf(stage, seat) {
  const faces = stage.badges.map((badge) => {
    const face = {
      away: h("span", { class: "tag" }, t("away")),
      delay: h("small"),
      time: h("span", { role: "timer" }),
    };
    fill(badge, face.away, seat.table.clock && [face.delay, face.time]);
    return face;
  });
  return () => {
    const { state, opponent } = seat.table;
    // The server's clock runs on while we are offline, so this one does too.
    const elapsed = performance.now() - seat.stateAt;
    faces.forEach(({ away, delay, time }, player) => {
      const absent =
        opponent === "friend" && state.status === "playing" && !seat.present.players[player];
      away.toggleAttribute("hidden", !absent);
      if (!state.clock) return;
      const running = state.clock.running === player;
      const grace = running ? state.clock.delay_left - elapsed : 0;
      const left = Math.max(state.clock.left[player] + Math.min(grace, 0), 0);
      fill(delay, grace > 0 && `+${Math.ceil(grace / 1000)}`);
      const look = classes({ clock: true, running, short: left < SHORT });
      fill(withAttributes(time, { class: look }), minutes(left));
    });
  };
}

/**
 * A time as m:ss.
 * @param {number} milliseconds
 */
export function minutes(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
