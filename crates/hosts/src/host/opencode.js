// Written by `jsonfit init opencode`, which also updates it, and with --undo removes it.
import { execFile } from "node:child_process";

export const Jsonfit = async ({ directory }) => {
  // Whatever fails, the reply is empty and the agent goes on.
  const ask = (hook, input, output) =>
    new Promise((resolve) => {
      const limits = { timeout: 60_000, maxBuffer: 1 << 30 };
      const child = execFile("jsonfit", ["hook", "opencode"], limits, (_, text) => resolve(text));
      child.stdin.on("error", () => {});
      child.stdin.end(JSON.stringify({ hook, cwd: directory, input, output }));
    })
      .then(JSON.parse)
      .catch(() => ({}));

  const { instructions } = await ask("start");
  return {
    "experimental.chat.system.transform": async (_, { system }) => {
      if (instructions && !system.includes(instructions)) system.push(instructions);
    },
    "tool.execute.before": async (input, output) => {
      const { refusal } = await ask("before", input, output);
      if (refusal) throw new Error(refusal);
    },
    "tool.execute.after": async (input, output) => {
      if (output) Object.assign(output, (await ask("after", input, output)).output);
    },
  };
};
