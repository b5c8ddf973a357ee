import { header } from "./app/header.js";
import { watchForKeyboard } from "./app/keys.js";
import { startRouter } from "./app/router.js";
import { watchForDuties } from "./club/summons.js";
import { acceptDroppedMatches } from "./library/upload.js";

document.body.prepend(header());
acceptDroppedMatches();
watchForKeyboard();
watchForDuties();
startRouter({
  "": () => import("./lobby/index.js"),
  club: () => import("./club/index.js"),
  tournament: () => import("./tournament/index.js"),
  player: () => import("./club/player.js"),
  table: () => import("./table/index.js"),
  review: () => import("./review/index.js"),
  position: () => import("./editor/index.js"),
  study: () => import("./study/index.js"),
  enter: () => import("./entry/index.js"),
  library: () => import("./library/index.js"),
  practice: () => import("./practice/index.js"),
  learn: () => import("./learn/index.js"),
  dice: () => import("./learn/index.js"),
});
