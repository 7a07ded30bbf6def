// `acklab test` on a throw-away RabbitMQ: a whole campaign, and a confirm through the proxy beside a direct one.

import { spawnSync } from "node:child_process";

import { ROOT } from "../tests/browser/harness.mjs";
import { ACKLAB } from "./support/command.mjs";

const script = "source scripts/setup.sh && need_outside_programs && exec python3 benches/real_programs.py";
const env = {
  ...process.env,
  ACKLAB,
  PYTHONPATH: ["rabbitmq", "clients", "real"].map((folder) => `${ROOT}/tests/${folder}`).join(":"),
  PYTHONDONTWRITEBYTECODE: "1",
};
process.exitCode = spawnSync("bash", ["-c", script], { cwd: ROOT, env, stdio: "inherit" }).status ?? 1;
