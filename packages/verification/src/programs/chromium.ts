import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type LaunchOptions, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const HOW_TO_GET_IT = 'On Debian: apt-get install chromium';

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path),
  );
}

function launchOptions(): LaunchOptions {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`Chromium is not installed. ${HOW_TO_GET_IT}`);
  // Chromium refuses to run its sandbox as root. With this off, Playwright passes --no-sandbox.
  return {
    executablePath,
    args: ['--disable-background-networking'],
    chromiumSandbox: process.getuid?.() !== 0,
  };
}

/** Whether Chromium is installed. If not, says how to get it, or throws under `VERTEP_REQUIRE_PROGRAMS=1`. */
export function hasChromium(): boolean {
  if (process.env.VERTEP_REQUIRE_PROGRAMS === '1') launchOptions();
  if (findChromium()) return true;
  console.warn(`Skipping what needs Chromium. ${HOW_TO_GET_IT}`);
  return false;
}

/** Starts the Chromium that is on the PATH, headless. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch(launchOptions());
}
