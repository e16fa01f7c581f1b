import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const program = process.env.CHROMIUM ?? "chromium";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', program]).toString().trim();

// The limits only end a test that is stuck. None measures time, so a loaded machine passes too.
export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web-tests",
  timeout: 600_000,
  expect: { timeout: 180_000 },
  maxFailures: 1,
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "benchmark", testMatch: "benchmark.ts" },
    { name: "pictures", testMatch: "pictures.ts" },
  ],
});
