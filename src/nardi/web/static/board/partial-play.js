// A play being put together: a walk through the graph of legal steps that the server sent.
import { readStep } from "../app/actions.js";

/** @import { Edge, Step } from "../app/actions.js" */

const [SOURCE, TARGET, DIE, HIT, NEXT] = /** @type {const} */ ([0, 1, 2, 3, 4]);

export class PartialPlay {
  /** @type {Edge[][]} One route for each gesture, so that undo takes back a whole gesture. */
  #routes = [];
  #graph;

  /** @param {Edge[][]} graph */
  constructor(graph) {
    this.#graph = graph;
  }

  get #edges() {
    return this.#graph[this.#routes.at(-1)?.at(-1)?.[NEXT] ?? 0];
  }

  get steps() {
    return this.#routes.flat().map(readStep);
  }

  get isComplete() {
    return this.#edges.length === 0;
  }

  /** The points from which a checker may move now, the farthest back first. */
  get sources() {
    return [...new Set(this.#edges.map((edge) => edge[SOURCE]))].sort((a, b) => b - a);
  }

  /**
   * Everywhere that one checker can reach, each by its shortest route. Of equal routes the one
   * that hits nothing on the way is taken: a hit in passing should be the player's own choice.
   * @param {number} source
   * @param {number[]} order The dice, the one to try first at the front.
   */
  routesFrom(source, order) {
    /** @type {Map<number, Edge[]>} */
    const found = new Map();
    const hitsOnTheWay = (/** @type {Edge[]} */ route) =>
      route.slice(0, -1).filter((edge) => edge[HIT]).length;
    let routes = leaving(this.#edges, source, order).map((edge) => [edge]);
    while (routes.length) {
      for (const route of routes.toSorted((a, b) => hitsOnTheWay(a) - hitsOnTheWay(b))) {
        const target = route[route.length - 1][TARGET];
        if (!found.has(target)) found.set(target, route);
      }
      routes = routes.flatMap((route) => {
        const last = route[route.length - 1];
        return leaving(this.#graph[last[NEXT]], last[TARGET], order).map((edge) => [
          ...route,
          edge,
        ]);
      });
    }
    return found;
  }

  /**
   * One die played from a point: the first of `order` that can be.
   * @param {number} source
   * @param {number[]} order
   */
  stepFrom(source, order) {
    const usable = leaving(this.#edges, source, order).filter((edge) => order.includes(edge[DIE]));
    return usable.length ? [usable[0]] : undefined;
  }

  /**
   * What a tap on a destination means: two checkers that make the point, or the only one that
   * can get there.
   * @param {number} target
   * @param {number[]} order
   */
  routeTo(target, order) {
    for (const first of this.#edges.filter((edge) => edge[TARGET] === target)) {
      const second = this.#graph[first[NEXT]].find((edge) => edge[TARGET] === target);
      if (second) return [first, second];
    }
    const routes = this.sources.flatMap((source) => {
      const route = this.routesFrom(source, order).get(target);
      return route ? [route] : [];
    });
    const direct = routes.filter((route) => route.length === 1);
    return [direct, routes].find((candidates) => candidates.length === 1)?.[0];
  }

  /** @param {Edge[]} route */
  take(route) {
    this.#routes.push(route);
  }

  undo() {
    this.#routes.pop();
  }

  /**
   * Start again and follow the given steps, as far as they are legal.
   * @param {Step[]} steps
   */
  follow(steps) {
    this.#routes = [];
    for (const { source, die } of steps) {
      const route = this.stepFrom(source, [die]);
      if (!route) return;
      this.take(route);
    }
  }

  /** Make the first step on offer, which for a forced play is as good as any. */
  advance() {
    this.take([this.#edges[0]]);
  }
}

/**
 * @param {Edge[]} edges
 * @param {number} source
 * @param {number[]} order
 */
function leaving(edges, source, order) {
  return edges
    .filter((edge) => edge[SOURCE] === source)
    .sort((a, b) => order.indexOf(a[DIE]) - order.indexOf(b[DIE]));
}
