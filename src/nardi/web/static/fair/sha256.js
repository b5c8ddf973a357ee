// SHA-256 and HMAC (FIPS 180-4, RFC 2104). Browsers offer crypto.subtle only over https, and
// the dice must also be checked on a club's own network, which uses plain http.

/** @param {number} count */
function primes(count) {
  const found = /** @type {number[]} */ ([]);
  for (let n = 2; found.length < count; n++) if (found.every((prime) => n % prime)) found.push(n);
  return found;
}

const fractionBits = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = primes(8).map(Math.sqrt).map(fractionBits);
const ROUND_CONSTANTS = primes(64).map(Math.cbrt).map(fractionBits);
const BLOCK = 64;
const schedule = new Int32Array(64);

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  padded.set(message);
  padded[message.length] = 0x80;
  const words = new DataView(padded.buffer);
  words.setUint32(padded.length - 4, message.length * 8);
  let state = INITIAL;
  for (let offset = 0; offset < padded.length; offset += BLOCK)
    state = compress(state, words, offset);
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, index) => digest.setInt32(4 * index, word));
  return new Uint8Array(digest.buffer);
}

/**
 * @param {number[]} state
 * @param {DataView} words
 * @param {number} offset
 */
function compress(state, words, offset) {
  let [a, b, c, d, e, f, g, h] = state;
  for (let round = 0; round < 64; round++) {
    schedule[round] = round < 16 ? words.getInt32(offset + 4 * round) : expand(round);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h +
      (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
      choice +
      ROUND_CONSTANTS[round] +
      schedule[round];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [h, g, f, e, d, c, b, a] = [g, f, e, (d + first) | 0, c, b, a, (first + second) | 0];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
}

/** @param {number} round */
function expand(round) {
  const [early, late] = [schedule[round - 15], schedule[round - 2]];
  const mixedEarly = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
  const mixedLate = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
  return schedule[round - 16] + mixedEarly + schedule[round - 7] + mixedLate;
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  const inner = sha256(Uint8Array.of(...block.map((byte) => byte ^ 0x36), ...message));
  return sha256(Uint8Array.of(...block.map((byte) => byte ^ 0x5c), ...inner));
}
