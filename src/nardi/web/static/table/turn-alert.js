// Tells a player who may be looking elsewhere that it is their turn.
import { t } from "../app/i18n.js";
import { setTitle } from "../app/router.js";
import { playSound } from "../app/sounds.js";

/** After a shorter wait, in milliseconds, the player is still watching and needs no chime. */
const NOTICEABLE_WAIT = 2000;

/** @returns {(table: import("../app/schema.js").TableView) => void} Call it with each screen. */
export function turnAlert() {
  /** @type {number | undefined} */
  let waitingSince;
  return ({ screen, moment, opponent }) => {
    setTitle(screen.your_turn ? `● ${t("Your turn")}` : moment.rules.name);
    if (!screen.your_turn) return void (waitingSince ??= performance.now());
    const waited = performance.now() - (waitingSince ?? Infinity);
    waitingSince = undefined;
    if (waited > NOTICEABLE_WAIT && (opponent === "friend" || document.hidden)) playSound("turn");
  };
}
