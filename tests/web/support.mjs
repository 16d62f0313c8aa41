// Serves dist/ from a sub-path, and drives it in Chromium as a user would: by the words on the screen.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { after } from "node:test";

// Unlike `import`, this looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

const PREFIX = "/class/7b/";
/** Only a test that has already failed waits this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 240_000);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = mkdtempSync(join(tmpdir(), "photovore-web-"));

const server = createServer(async ({ url }, response) => {
  const name = url === PREFIX ? "index.html" : basename(url);
  const folder = url.startsWith("/scratch/") ? scratch : url.startsWith(PREFIX) && "dist";
  const body = folder && (await readFile(join(folder, name)).catch(() => false));
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(body || "");
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const origin = `http://127.0.0.1:${server.address().port}`;
export const site = origin + PREFIX;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

export function run(program, ...args) {
  return execFileSync(program, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" }).trim();
}

export const desktop = (...args) => run(process.env.PHOTOVORE, ...args);

/** Runs `steps` in a new profile. It fails on any error in the console, and on any request outside the site. */
export async function inTab(test, steps, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 960, height: 540 }, permissions, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const tab = new Tab(await context.newPage());
  try {
    await steps(tab, tab.page);
    assert.deepEqual(tab.errors, []);
  } finally {
    const path = `${process.env.SCREENSHOTS}/${test.name.replace(/\W+/g, "-")}.png`;
    if (process.env.SCREENSHOTS) await tab.page.screenshot({ path });
    await context.close();
  }
}

class Tab {
  errors = [];

  constructor(page) {
    this.page = page;
    page.on("console", (message) => {
      // Bevy logs its errors as ordinary messages.
      if (message.type() === "error" || message.text().includes("ERROR")) this.errors.push(message.text());
    });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => request.url().includes(origin) || this.errors.push(request.url()));
  }

  /** One more tab of the same profile. Its errors count as this one's. */
  async another() {
    return Object.assign(new Tab(await this.page.context().newPage()), { errors: this.errors });
  }

  async open(address) {
    await this.page.goto(address);
    return this.started();
  }

  async started() {
    await this.page.waitForFunction(() => document.getElementById("cover").hidden || document.getElementById("loading").hidden);
    assert.ok(await this.page.isHidden("#cover"), await this.page.textContent("#cover"));
    await this.place("Help");
    return this.look();
  }

  /** The state after the next frame. */
  look() {
    return this.page.evaluate(() => photovore.inspect());
  }

  /** The first state for which `holds`. */
  async until(holds) {
    for (const deadline = Date.now() + PATIENCE_MS; ; ) {
      const state = await this.look();
      if (holds(state)) return state;
      assert.deepEqual(this.errors, []);
      assert.ok(Date.now() < deadline, `never true: ${holds}\non screen: ${state.texts.map(({ text }) => text)}`);
    }
  }

  shows(words) {
    return this.until(({ texts }) => texts.some(({ text }) => text.includes(words)));
  }

  /** Where the frontmost text that starts with `label` is, once it has stopped moving. */
  async place(label) {
    let now;
    await this.until(({ texts }) => {
      const before = now;
      now = texts.findLast(({ text }) => text === label)?.at ?? texts.findLast(({ text }) => text.startsWith(label))?.at;
      return now && before && Math.abs(now.x - before.x) < 8 && now.y === before.y;
    });
    return now;
  }

  async click(...labels) {
    for (const label of labels) {
      const { x, y } = await this.place(label);
      await this.page.mouse.move(x, y);
      await this.look();
      await this.page.mouse.click(x, y);
      await this.look();
    }
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.look();
  }

  /** Types over the number in a field. */
  async enter(label, value) {
    await this.click(label);
    await this.look();
    await this.page.keyboard.type(String(value));
    await this.look();
    await this.press("Enter");
  }

  /** Moves a paused run on, 5 s for each press of the key. */
  async skip(seconds) {
    const from = (await this.look()).run.seconds;
    for (let done = 5; done <= seconds; done += 5) {
      await this.page.keyboard.press("ArrowRight");
      await this.until(({ run }) => run.seconds === from + done);
    }
    return this.look();
  }

  drop(name, text) {
    const dispatch = ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    return this.page.evaluate(dispatch, [name, text]);
  }

  /** Clicks, and gives the name in `scratch` of what that downloads. */
  async download(...labels) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(...labels)]);
    await download.saveAs(join(scratch, download.suggestedFilename()));
    return download.suggestedFilename();
  }
}
