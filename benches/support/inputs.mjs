// Inputs of any size, for benches/sizes.mjs.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "../../tests/browser/harness.mjs";

/** @param {string} path */
const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** @template T @param {number} length @param {(number: number) => T} make */
const many = (length, make) => Array.from({ length }, (_, number) => make(number));

/** A run with retries, a crash and a cut, and nothing folded away. @param {number} messages */
export const troubled = (messages) => `publisher.messages = ${messages}\nconsumer.count = 2\nview = { fold = false, autoplay = false }
action = [{ do = "poison", message = 2 }, { do = "crash-consumer", message = 3 }, { do = "cut-publisher", message = 4 }]`;

/** @param {number} messages */
export const careful = (messages) => `publisher.messages = ${messages}\nview.autoplay = false`;

/** @param {number} messages */
export const careless = (messages) => `${careful(messages)}\npublisher.outbox = false\nconsumer.idempotent = false`;

/** A cluster that loses its leader. @param {number} messages */
export const cluster = (messages) => `${careful(messages)}\nbroker.nodes = 3\naction = [{ do = "crash-broker", node = 1, message = 3 }]`;

/** Services that each pass a message on to the next. @param {number} length */
export function chain(length) {
  const service = (/** @type {number} */ number) =>
    `{ name = "S${number}", on = "${number ? `step.${number}` : "order.created"}", steps = ["write", ${number + 1 < length ? `"publish step.${number + 1}", ` : ""}"ack"] }`;
  return `${careful(5)}\nservice = [${many(length, service)}]`;
}

/** One exchange that reaches a tenth of the queues. @param {number} count */
export function definitions(count) {
  const names = many(count, (number) => `q${number}`);
  return JSON.stringify({
    vhosts: [{ name: "/" }],
    exchanges: [{ name: "events", vhost: "/", type: "topic", durable: true, arguments: {} }],
    queues: names.map((name) => ({ name, vhost: "/", durable: true, arguments: { "x-queue-type": "quorum" } })),
    bindings: names.map((name, number) => ({ source: "events", vhost: "/", destination: name, destination_type: "queue", routing_key: `k${number % 10}.#`, arguments: {} })),
  });
}

/** @param {number} [messages] */
export const assignment = (messages = 1) => read("tests/inputs/homework.toml").replace("messages = 1", `messages = ${messages}`);

/** Files for that assignment, by name. Each has a run of its own, which no other can share. @param {number} count */
export function handIns(count) {
  const text = read("tests/inputs/hand-in-1.json");
  return Object.fromEntries(many(count, (number) => [`${number}.json`, text.replace("Jana", `Student ${number}`).replace("ordr.created", `typo.${number}`)]));
}
