// The player's name. The server keeps it with the token, so that it follows them to other devices.
import { api } from "./api.js";
import { attempt } from "./notices.js";
import { recall, remember } from "./storage.js";

let saves = 0;

/** Update this browser's copy of the name from the server, and return it. */
export async function loadName() {
  const before = saves;
  const profile = await attempt(() => api.get("/profile"));
  if (profile?.name && saves === before) remember("name", profile.name);
  return recall("name", "");
}

/** @param {string} name */
export async function saveName(name) {
  saves += 1;
  remember("name", name);
  await api.put("/profile", { name });
}
