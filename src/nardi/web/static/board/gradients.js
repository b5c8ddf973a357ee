// Gradients and filters that every board on the page refers to. Their colours come from the CSS.
import { s } from "../app/dom.js";

export function provideGradients() {
  if (document.getElementById("materials")) return;
  const definitions = s("defs", {}, grain(), ["light", "dark"].map(lacquer));
  document.body.append(s("svg", { id: "materials", "aria-hidden": true }, definitions));
}

function grain() {
  return s(
    "filter",
    { id: "grain", x: 0, y: 0, width: 1, height: 1 },
    s("feTurbulence", {
      type: "fractalNoise",
      baseFrequency: "0.16 0.005",
      numOctaves: 2,
      seed: 7,
    }),
    s("feColorMatrix", { values: "0 0 0 0 .16  0 0 0 0 .08  0 0 0 0 .02  1.5 0 0 0 -.5" }),
    s("feComposite", { in2: "SourceGraphic", operator: "in" }),
  );
}

/**
 * A checker's domed rim and its hollow, lit from the top left.
 * @param {string} shade
 */
function lacquer(shade) {
  const stops = () => [
    s("stop", { offset: 0, class: `${shade} lit` }),
    s("stop", { offset: 1, class: `${shade} shaded` }),
  ];
  return [
    s("linearGradient", { id: `${shade}-rim`, x1: 0.2, y1: 0, x2: 0.8, y2: 1 }, stops()),
    s("linearGradient", { id: `${shade}-hollow`, x1: 0.7, y1: 0.8, x2: 0.1, y2: -0.3 }, stops()),
  ];
}
