// Debugs a game with VS Code's own test client: node client.js GAME
const assert = require("node:assert");
const path = require("node:path");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

async function main(game) {
  const client = new DebugClient("runner", "dap", "moonlet");
  client.defaultTimeout = 60000;
  await client.start();
  const file = path.join(game, "hero.lua");
  const threadId = 1;
  await client.hitBreakpoint({ program: game, headless: true, frames: 2 }, { path: file, line: 10 });
  await Promise.all([client.assertStoppedLocation("step", { path: file, line: 4 }), client.stepInRequest({ threadId })]);

  const frameId = (await client.stackTraceRequest({ threadId })).body.stackFrames[0].id;
  const [locals] = (await client.scopesRequest({ frameId })).body.scopes;
  const { variables } = (await client.variablesRequest(locals)).body;
  assert.deepStrictEqual(variables.map((v) => [v.name, v.value]), [["n", "1"]]);
  await client.evaluateRequest({ frameId, expression: "n = 21", context: "repl" });

  await client.setBreakpointsRequest({ source: { path: file }, breakpoints: [] });
  await Promise.all([client.assertOutput("stdout", "got\t42\n"), client.waitForEvent("terminated"), client.continueRequest({ threadId })]);
  await client.stop();
  console.log("debugged");
}

main(process.argv[2]).catch((error) => {
  console.error(error);
  process.exit(1);
});
