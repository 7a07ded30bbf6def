// dist/scenario.schema.json, in a real validator.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import Ajv from "ajv";
import { parse } from "smol-toml";

import { DIST, ROOT, cli } from "./harness.mjs";

const schema = JSON.parse(readFileSync(join(DIST, "scenario.schema.json"), "utf8"));
const validate = new Ajv({ strictRequired: false, strictTypes: true }).compile(schema);

test("the command prints the same schema", () => {
  assert.deepEqual(JSON.parse(cli(["schema"])), schema);
});

test("it accepts every ready scenario", () => {
  const names = readdirSync(join(ROOT, "scenarios"), { recursive: true }).filter((name) => name.endsWith(".toml"));
  assert.ok(names.length > 10);
  for (const name of names) {
    assert.ok(validate(parse(readFileSync(join(ROOT, "scenarios", name), "utf8"))), `${name}: ${JSON.stringify(validate.errors)}`);
  }
});

test("each default that it gives is valid", () => {
  const defaults = (node) => Object.values(node.properties ?? node.items?.properties ?? {}).flatMap((key) => [...("default" in key ? [key] : []), ...defaults(key)]);
  assert.ok(defaults(schema).length > 50);
  for (const key of defaults(schema)) assert.ok(new Ajv().validate(key, key.default), key.title);
});

const CASES = [
  ['broker.kind = "amps"\namps = { version = 4, request-ack = 10 }', true],
  ['consumer = { attempts = "unlimited", timeout = "none", work = "1s 500ms" }', true],
  ['view.controls = ["publisher.mandatory", "prefetch"]', true],
  ["titel = 'x'", false],
  ["publisher.mandtory = true", false],
  ["action = [{ do = 'nack', mesage = 1 }]", false],
  ["action = [{ message = 1 }]", false],
  ["action = [{ do = 'explode' }]", false],
  ["task = [{ goal = 'x', expect = [{ fat = 'done' }] }]", false],
  ["consumer.prefetch = 70000", false],
  ["consumer.work = 20", false],
  ["consumer.work = 'soon'", false],
  ["view.panels = ['leger']", false],
  ["amps.client = 'ha'", false],
  ["broker.kind = 'folders'\npublisher.mandatory = true", false],
];

for (const [toml, good] of CASES) {
  test(`it and the reader both ${good ? "accept" : "reject"} ${JSON.stringify(toml)}`, () => {
    assert.equal(validate(parse(toml)), good);
    if (good) cli(["run", "-"], toml);
    else assert.throws(() => cli(["run", "-"], toml), { status: 2 });
  });
}
