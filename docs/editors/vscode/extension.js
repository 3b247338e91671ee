const vscode = require("vscode");

// F5 in a folder with no launch.json plays that folder.
const playFolder = { type: "moonlet", request: "launch", name: "Play", game: "${workspaceFolder}" };

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("moonlet", {
      createDebugAdapterDescriptor: () =>
        new vscode.DebugAdapterExecutable(vscode.workspace.getConfiguration("moonlet").get("runner"), ["dap"]),
    }),
    vscode.debug.registerDebugConfigurationProvider("moonlet", {
      resolveDebugConfiguration: (_folder, config) => (config.type ? config : { ...config, ...playFolder }),
    }),
  );
};
