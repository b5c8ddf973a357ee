/** @param {import("../app/schema.js").MatchView} match */
export function isBeingAnalysed({ review }) {
  return review.status === "queued" || review.status === "running";
}
