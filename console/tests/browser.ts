import { execSync } from "node:child_process";

/** The Chromium that is installed, kept from calling its maker's services. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
