// The web build, in real Chromium. Run by scripts/check-web.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { test } from "node:test";

import { desktop, inTab, origin, run, scratch, site } from "./support.mjs";

const linkTo = (scene, ...options) => desktop("link", scene, "--site", site, "--set", "paused=true", ...options);
const onDesktop = (scene, seconds) => JSON.parse(desktop("run", scene, "--seconds", `${seconds}`, "--json"));
const read = (name) => readFileSync(join(scratch, name), "utf8");

function probe(name) {
  const entries = "stream=codec_name,width,height,nb_read_frames:format=duration";
  const options = ["-v", "error", "-count_frames", "-of", "default=nw=1:nk=1", "-show_entries", entries];
  return run("ffprobe", ...options, name).replace(/\s+/g, " ");
}

/** Compares a video's frame with a picture, in decibels. */
function psnr(video, frame, picture) {
  const decode = (name, index) => {
    const output = ["-vf", `select=eq(n\\,${index})`, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
    return execFileSync("ffmpeg", ["-v", "error", "-i", join(scratch, name), ...output], { maxBuffer: 1 << 26 });
  };
  const [a, b] = [decode(video, frame), decode(picture, 0)];
  assert.equal(a.length, b.length);
  return 10 * Math.log10((255 ** 2 * a.length) / a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0));
}

/** Plays a file to its end in a <video>, and gives its width and length. */
async function play(page, name) {
  writeFileSync(join(scratch, "player.html"), `<link rel="icon" href="data:,"><video muted src="${name}"></video>`);
  await page.goto(`${origin}/scratch/player.html`);
  return page.$eval("video", async (video) => {
    await new Promise((onended, onerror) => Object.assign(video, { onended, onerror }).play().catch(onerror));
    return [video.videoWidth, video.duration];
  });
}

function assertGathered({ run, scene }, least) {
  const [, x, y] = scene.match(/lamps: \[\s*\(at: \(([\d.]+), ([\d.]+)\)/).map(Number);
  assert.ok(x < 0.7, `the lamp is at ${x}, ${y}`);
  const near = run.robots.filter((robot) => Math.hypot(robot.x - x, robot.y - y) < 0.25);
  assert.ok(near.length >= least, `${near.length} robots reached the lamp`);
}

const LURE = `(name: "Lure", paused: true, arena: (size: (1.8, 1.2)), lamps: [(at: (1.5, 0.6))],
  swarms: [(brain: Merwol, count: 3, region: (from: (1.0, 0.1), to: (1.06, 1.1)), layout: Grid)])`;

test("it starts, follows the window, and a dragged lamp draws the robots", (t) =>
  inTab(t, async (tab, page) => {
    await tab.open(site);
    await tab.until(({ run }) => run.seconds > 0 && run.robots.length > 0);
    await page.setViewportSize({ width: 1100, height: 500 });
    await tab.until(({ texts }) => texts.find(({ text }) => text === "Help").at.x > 1040);

    await tab.drop("lure.ron", LURE);
    const [{ x, y }] = (await tab.shows("Lure")).lamps;
    await page.mouse.move(x, y);
    await tab.look();
    await page.mouse.down();
    for (const left of [0, 50, 200, 380]) {
      await page.mouse.move(x - left, y);
      await tab.look();
    }
    await page.mouse.up();
    const { scene } = await tab.look();
    assertGathered(await tab.skip(30), 3);

    await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("Lure")));
    await page.reload();
    await tab.started();
    await tab.click("Restore");
    assert.equal((await tab.shows("Lure  (not saved)")).scene, scene);
  }));

const drafts = (page) =>
  page.evaluate(() => Object.entries(localStorage).flatMap(([key, text]) => (key.includes("/draft/") ? [text] : [])));

async function addPuck(tab, right) {
  const [{ x, y }] = (await tab.look()).lamps;
  await tab.press("7");
  await tab.page.mouse.move(x + right, y + 60);
  await tab.look();
  await tab.page.mouse.click(x + right, y + 60);
  await tab.until(({ scene }) => scene.includes("pucks"));
  return (await tab.look()).scene;
}

test("an edit outlives a reload, a second tab and a closed tab, and the address is never stale", (t) =>
  inTab(t, async (tab, page) => {
    writeFileSync(join(scratch, "lure.ron"), LURE);
    await tab.open(linkTo("lure.ron"));
    assert.match(page.url(), /#v1/);
    const scene = await addPuck(tab, 0);
    assert.equal(page.url(), site);
    await page.reload();
    await tab.started();
    await tab.click("Restore");
    assert.equal((await tab.shows("Lure  (not saved)")).scene, scene);

    // A hidden tab gets no frames.
    await page.evaluate(() => (window.requestAnimationFrame = () => 0));
    const second = await tab.another();
    await second.open(linkTo("merwol"));
    await second.click("Restore");
    await second.shows("Lure  (not saved)");
    await addPuck(second, -200);
    await second.page.close();
    const pucks = (text) => text.match(/pucks: \[(.|\n)*?\]/)[0].split("at:").length - 1;
    assert.deepEqual((await drafts(page)).map(pucks).sort(), [1, 2]);
  }));

test("with the storage full it says so, and asks before an edit is lost", (t) =>
  inTab(t, async (tab, page) => {
    writeFileSync(join(scratch, "lure.ron"), LURE);
    await tab.open(linkTo("lure.ron"));
    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size > 0; key++) {
        try {
          localStorage.setItem(key, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    const scene = await addPuck(tab, 0);
    await tab.shows("can't be kept in a draft");
    await tab.click("File", "New scene");
    assert.equal((await tab.shows("Your changes would be lost")).scene, scene);
    assert.match(read(await tab.download("Save mine as…")), /pucks/);
  }));

test("it works by touch on a phone", (t) =>
  inTab(
    t,
    async (tab, page) => {
      writeFileSync(join(scratch, "lure.ron"), LURE);
      const [{ x, y }] = (await tab.open(linkTo("lure.ron"))).lamps;
      const screen = await page.context().newCDPSession(page);
      const touch = async (type, ...touchPoints) => {
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
        await tab.look();
        await tab.look();
      };
      // With no frame between, or a slow machine would make a long press of it.
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      await touch("touchMove", { x: x - 20, y });
      for (const left of [40, 120, 220]) await touch("touchMove", { x: x - left, y });
      await touch("touchEnd");
      assertGathered(await tab.look(), 0);

      const button = await tab.place("▶ Play");
      await page.touchscreen.tap(button.x, button.y);
      await tab.until(({ run }) => run.seconds > 0);
    },
    { hasTouch: true, isMobile: true, viewport: { width: 844, height: 390 } },
  ));

test("files open and save, a bad one shows its error, and text stays text", (t) =>
  inTab(t, async (tab, page) => {
    const before = await tab.open(linkTo("merwol"));
    await tab.drop("bad.ron", "(lamps: [(at: (1.0, 1.0), candella: 3.0)])");
    await tab.shows("bad.ron:1:");
    assert.equal((await tab.shows("did you mean `candela`")).scene, before.scene);
    await tab.click("Close");

    assert.equal(await tab.download("Export firmware"), "merwol.hex");
    desktop("firmware", "merwol", "--out", "desktop.hex");
    assert.equal(read("merwol.hex"), read("desktop.hex"));
    await tab.click("Close", "Edit");
    await tab.enter("1500", 1470);
    assert.equal(await tab.download("Inspect", "Export firmware"), "merwol-right1470.hex");
    await tab.shows("micronucleus --run merwol-right1470.hex");
    await tab.click("Close");

    const markup = "<img src=x onerror=alert(1)><b>bold</b>";
    const elements = await page.locator("*").count();
    writeFileSync(join(scratch, "markup.ron"), LURE.replace('"Lure"', `"${markup}", about: "${markup}"`));
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), tab.click("File", "Open…")]);
    await picker.setFiles(join(scratch, "markup.ron"));
    await tab.shows(markup);
    assert.equal(await page.locator("*").count(), elements);
    const original = read("markup.ron");
    assert.equal(read(await tab.download("File", "Save")), original);

    await tab.skip(5);
    assert.match(read(await tab.download("Plots", "Save as CSV…")), /^\w+,.*\n(.+\n){2}/);
  }));

test("a share link restores its scene, and a cut-off or oversized one is refused", (t) =>
  inTab(t, async (tab, page) => {
    const link = linkTo("own-brain", "--seed", "77");
    await tab.open(link.slice(0, -20));
    await tab.shows("it is cut off");
    await page.goto(`${site}#v1.200000.${"A".repeat(200_000)}`);
    await tab.shows("longer than the limit");
    await page.goto(link);
    const { run } = await tab.shows("Your own brain");
    assert.deepEqual([run.seed, run.state_hash], [77, onDesktop(link, 0).state_hash]);

    await tab.click("File", "Share…", "Copy link");
    await tab.shows("Copied a link");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

    await tab.drop("lure.ron", LURE);
    await tab.shows("Lure");
    await tab.click("File", "Open link…");
    await tab.shows("Paste a share link");
    await tab.press("Control+v");
    await tab.shows("#v1.");
    await tab.press("Enter");
    await tab.shows("Your own brain");
  }));

test("a link gives the same run as on the desktop", (t) =>
  inTab(t, async (tab, page) => {
    const crush = `(seed: 11, arena: (size: (3.0, 2.0)), lamps: [(at: (1.5, 1.0), candela: 300.0)],
      swarms: [(brain: Merwol, count: 100), (brain: Merwil, count: 100)])`;
    writeFileSync(join(scratch, "crush.ron"), crush);
    const link = linkTo("crush.ron");
    const native = onDesktop(link, 60);
    const touches = (robot, other) => other !== robot && Math.hypot(robot.x - other.x, robot.y - other.y) < 0.09;
    assert.ok(native.robots.filter((robot) => native.robots.some((other) => touches(robot, other))).length > 150);
    const gallery = readdirSync("scenes")
      .filter((file) => file.endsWith(".ron"))
      .map((file) => [file, desktop("link", basename(file, ".ron")), file === "crowd.ron" ? 2 : 30])
      .concat([["creatures", desktop("link", resolve("tests/data/creatures.ron")), 40]])
      .map(([file, link, seconds]) => ({ file, link, seconds, hash: onDesktop(link, seconds).state_hash }));

    await tab.open(link);
    assert.equal((await tab.skip(60)).run.state_hash, native.state_hash);

    const simulate = ([link, seconds]) => {
      const started = performance.now();
      return [photovore.simulate(link, seconds).state_hash, (performance.now() - started) / 1000];
    };
    const [, wall] = await page.evaluate(simulate, [link, 60]);
    t.diagnostic(`200 robots for 60 s: ${wall.toFixed(2)} s in Chromium, ${native.wall_seconds.toFixed(2)} s native`);
    for (const { file, link, seconds, hash } of gallery) {
      assert.equal((await page.evaluate(simulate, [link, seconds]))[0], hash, file);
    }
  }));

test("videos and stills download, match the desktop's, and play", (t) =>
  inTab(t, async (tab, page) => {
    await tab.open(linkTo("torch"));
    const { run } = await tab.skip(10);
    await tab.click("Record…", "From the timeline", "Small");
    await tab.enter("speed", 10);
    await tab.enter("30", 10);
    assert.equal(probe(await tab.download("Export video")), "h264 640 360 10 1.000000");
    await tab.until((state) => state.run.state_hash === run.state_hash);
    for (const frame of [0, 9]) {
      desktop("record", "torch", "--seconds", `${frame}`, "--size", "640x360", "--out", "desktop.png");
      const decibels = psnr("the-torch.mp4", frame, "desktop.png");
      t.diagnostic(`frame ${frame}: ${decibels.toFixed(1)} dB`);
      assert.ok(decibels > 30, `frame ${frame}: ${decibels} dB`);
    }

    await tab.click("3D", "Record…", "Still");
    desktop("record", "torch", "--seconds", "10", "--size", "640x360", "--view", "3d", "--out", "desktop.png");
    assert.ok(psnr(await tab.download("Save picture"), 0, "desktop.png") > 30);

    await tab.click("▶ Play", "Record…", "Live", "GIF", "Panels and labels", "Start recording");
    await tab.until(({ texts }) => texts.some(({ text }) => /Stop +(?!0\.[01])/.test(text)));
    assert.match(probe(await tab.download("⏹ Stop")), /^gif 960 540 /);

    assert.deepEqual(await play(page, "the-torch.mp4"), [640, 1]);
    desktop("record", "race", "--seconds", "2", "--size", "321x181", "--out", "desktop.mp4");
    assert.deepEqual(await play(page, "desktop.mp4"), [322, 2]);
  }));

test("the lab page leads from a link to a CSV file with the desktop's figure", (t) =>
  inTab(t, async (tab) => {
    await tab.open(linkTo("washed-out", "--set", "about=Follow the lab sheet."));
    await tab.click("Select", "Edit");
    await tab.enter("1", 7);
    await tab.click("24 × MERWOL");
    await tab.enter("2", 8);
    await tab.click("Back to the scene");
    await tab.enter("3000", 10);
    await tab.click("Plots", "Reset");
    await tab.skip(60);

    const changes = ["--seed", "7", "--set", "swarms.0.program.dead_band=8", "--set", "arena.ambient_lux=10"];
    const { robots, state_hash } = JSON.parse(desktop("run", "washed-out", ...changes, "--seconds", "60", "--json"));
    const arrived = robots.filter((robot) => robot.arrived_s !== null).length;
    assert.equal((await tab.shows(`${arrived} of 24 arrived by 60 s`)).run.state_hash, state_hash);
    assert.equal(await tab.download("Save as CSV…"), "washed-out-seed-7.csv");
    assert.match(read("washed-out-seed-7.csv"), new RegExp(`^MERWOL,60(\\.0)?,24,.*,${arrived},7,`, "m"));
  }));

test("it explains a missing WebGL2 and a failed download", (t) =>
  inTab(t, async (_, page) => {
    await page.route("**/*.wasm", (route) => route.fulfill({ body: "cut off" }));
    await page.goto(site);
    await page.getByText("could not be loaded").waitFor();

    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.reload();
    await page.getByText("draws with WebGL2").waitFor();
  }));
