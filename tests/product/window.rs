//! The real window, on a display and a GPU in software. It is driven by mouse and keys, and judged by its pixels.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    color::{Color, ColorToPacked},
    math::Vec2,
};
use photovore::view::look;
use photovore_files::Source;
use photovore_sim::{Input, Playback, Registry, Run, scene::Edit};

use crate::{
    record::{decode, probe, unfinished_bytes},
    support::{Process, Sandbox, assert_says},
};

const SIZE: [usize; 2] = [1280, 720];
/// Between the tools and the panel, and clear of the bars and strips.
const VIEWPORT: [std::ops::Range<usize>; 2] = [90..900, 110..640];

pub struct Display {
    pub name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        let screen = format!("{}x{}x24", SIZE[0], SIZE[1]);
        let mut xvfb = Command::new("Xvfb");
        // Without `-noreset` it restarts when its last client leaves, and turns away one that comes just then.
        let xvfb = xvfb
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(xvfb.spawn().expect("scripts/check installs Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn tool(&self, program: &str, line: &str) -> Vec<u8> {
        let output = Command::new(program).args(line.split(' ')).env("DISPLAY", &self.name).output().unwrap();
        assert!(output.status.success(), "{program} {line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn input(&self, line: &str) {
        self.tool("xdotool", line);
    }

    fn screenshot(&self) -> Screenshot {
        Screenshot(self.tool("import", "-silent -window root -depth 8 rgb:-"))
    }

    #[track_caller]
    fn wait_for<T>(&self, what: &str, mut state: impl FnMut(&Screenshot) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = state(&self.screenshot()) {
                return found;
            }
            assert!(started.elapsed() < Duration::from_secs(120), "the window never showed {what}");
            thread::sleep(Duration::from_millis(300));
        }
    }
}

struct Screenshot(Vec<u8>);

impl Screenshot {
    fn viewport(&self) -> impl Iterator<Item = (Vec2, &[u8])> {
        let pixels = VIEWPORT[1].clone().flat_map(|y| VIEWPORT[0].clone().map(move |x| (x, y)));
        pixels.map(|(x, y)| (Vec2::new(x as f32, y as f32), &self.0[3 * (y * SIZE[0] + x)..][..3]))
    }

    /// The middle of all that has this colour.
    fn find(&self, colour: Color) -> Option<Vec2> {
        let wanted = colour.to_srgba().to_u8_array_no_alpha();
        let found: Vec<Vec2> = self
            .viewport()
            .filter(|(_, rgb)| rgb.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1))
            .map(|(at, _)| at)
            .collect();
        (found.len() > 20).then(|| found.iter().sum::<Vec2>() / found.len() as f32)
    }

    fn tabs(&self) -> Vec<u8> {
        self.0.chunks(3 * SIZE[0]).take(80).skip(45).flat_map(|row| &row[3 * 920..]).copied().collect()
    }
}

/// A window on `scene`, in which every file dialog picks `picked`.
fn open(scene: &str, picked: &str) -> (Sandbox, Display, Process) {
    // The file dialog falls back on zenity.
    let folder = Sandbox::new().with("scene.ron", scene).with("zenity", format!("#!/bin/sh\necho \"$PWD/{picked}\"\n"));
    fs::set_permissions(folder.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    let display = Display::start();
    let mut command = folder.command("scene.ron");
    command.env("DISPLAY", &display.name).env("XDG_DATA_HOME", folder.path("data")).env("PATH", folder.path(""));
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", folder.path("no-bus").display()));
    let window = Process(command.spawn().unwrap());
    (folder, display, window)
}

#[test]
fn the_record_button_films_the_arena() {
    let (folder, display, window) = open("(lamps: [(at: (1, 1))], swarms: [(brain: Merwol, count: 4)])", "live.mp4");
    let press_record = || display.input("mousemove 1235 700 sleep 0.5 click 1");
    display.wait_for("robots", |shot| shot.find(look::SKY));
    press_record();
    let start = display.wait_for("the dialog's main button", |shot| shot.find(Color::srgb_u8(244, 188, 76)));
    display.input(&format!("mousemove {} {} sleep 0.5 click 1", start.x.round(), start.y.round()));
    display.wait_for("frames on the disk", |_| (unfinished_bytes(window.0.id(), &folder) > 1000).then_some(()));
    press_record();
    display.wait_for("the saved video", |_| folder.path("live.mp4").exists().then_some(()));

    let facts: Vec<f64> = probe(&folder.path("live.mp4")).split(' ').skip(1).map(|it| it.parse().unwrap()).collect();
    let [width, height, frames, seconds] = facts[..] else { panic!("{facts:?}") };
    assert!(width < 900.0 && frames >= 30.0 && (frames / 30.0 - seconds).abs() < 1e-3, "{facts:?}");
    let decoded = decode(&folder.path("live.mp4"));
    let mut pictures = decoded.chunks((3.0 * width * height) as usize);
    let (first, last) = (pictures.next().unwrap(), pictures.last().unwrap());
    assert!(first.chunks(3).filter(|rgb| rgb[0] < 110 && rgb[2] > 200).count() > 200, "no robots in the first frame");
    assert!(first != last);
}

#[test]
fn robots_follow_a_dragged_lamp_and_the_run_is_the_same_without_the_window() {
    let scene = "(paused: true, lamps: [(at: (0.4, 1.4), candela: 20)], swarms: [(brain: Merwol, count: 4, region: (from: (0.2, 0.3), to: (0.8, 0.9)))])";
    let (folder, display, _window) = open(scene, "played.run");

    let (lamp, robots) = display.wait_for("a lamp and robots", |shot| shot.find(look::BULB).zip(shot.find(look::SKY)));
    display.input("search --name Photovore windowfocus --sync");
    let target = Vec2::new(700.0, 480.0);
    assert!(robots.distance(target) > 250.0);
    display.input(&format!("mousemove {} {} mousedown 1", lamp.x.round(), lamp.y.round()));
    display.wait_for("the lamp being dragged", |shot| {
        let is_there = shot.find(look::BULB).filter(|lamp| lamp.distance(target) < 60.0);
        display.input("mousemove 699 480 sleep 0.2 mousemove 700 480");
        is_there
    });
    display.input("mouseup 1 mousemove 1100 600 key bracketright bracketright bracketright space");
    display.wait_for("the robots at the lamp", |shot| {
        shot.find(look::SKY).filter(|robots| robots.distance(target) < 50.0)
    });

    display.input("key 3");
    display.wait_for("a robot being added", |shot| {
        display.input("mousemove 300 300 click 1 sleep 1");
        shot.find(look::SKY).filter(|robots| robots.distance(target) > 50.0)
    });
    display.input("key Delete sleep 1 key Escape mousemove 640 19 key space sleep 2");

    // Paused, the picture changes only if the camera moves.
    let still = display.wait_for("a still picture", |before| {
        thread::sleep(Duration::from_secs(3));
        let now = display.screenshot();
        if now.viewport().eq(before.viewport()) {
            return Some(now);
        }
        display.input("key space sleep 2");
        None
    });
    display.input("mousemove 1100 300 sleep 0.5 click --repeat 5 5 sleep 0.5 mousemove 1140 62 click 1");
    let after =
        display.wait_for("another tab", |shot| (shot.tabs() != still.tabs()).then(|| Screenshot(shot.0.clone())));
    assert!(after.viewport().eq(still.viewport()), "scrolling in the panel moved the camera");
    display.input("mousemove 300 300 sleep 0.5 click --repeat 5 5");
    display.wait_for("a zoom", |shot| {
        shot.find(look::SKY).filter(|robots| robots.distance(still.find(look::SKY).unwrap()) > 20.0)
    });

    display.input("key ctrl+e");
    let saved = display.wait_for("the saved run", |_| fs::read_to_string(folder.path("played.run")).ok());
    let playback =
        Playback::replay(Run::parse(&Source::new("played.run", &saved)).unwrap(), &Registry::default()).unwrap();
    let has = |wanted: fn(&Edit) -> bool| {
        playback.inputs().iter().any(|(_, input)| matches!(input, Input::Edits(edits) if edits.iter().any(wanted)))
    };
    assert!(
        has(Edit::touches_only_a_lamp)
            && has(|edit| matches!(edit, Edit::Insert(..)))
            && has(|edit| matches!(edit, Edit::Remove(_)))
    );
    // `run` fails unless it meets every hash that the window took along the way.
    assert!(playback.last_tick() > 500 && saved.contains("checkpoints: [\n"));
    folder.succeeds("run played.run");
}

#[test]
fn with_no_display_or_no_gpu_it_says_so_and_points_to_run() {
    let (folder, display) = (Sandbox::new(), Display::start());
    for (variables, cause) in [
        (vec![], "there is no display"),
        (
            vec![
                ("DISPLAY", display.name.as_str()),
                ("VK_DRIVER_FILES", "none.json"),
                ("VK_ICD_FILENAMES", "none.json"),
            ],
            "there is no GPU",
        ),
    ] {
        let mut command = folder.command("maze");
        let output =
            command.env_remove("DISPLAY").env("XDG_DATA_HOME", folder.path("data")).envs(variables).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_says(&message, &[cause, "photovore run maze"]);
        assert!(output.status.code() == Some(1) && !message.contains("panicked"), "{message}");
    }
}

#[test]
fn a_signal_ends_the_window_with_its_work_in_a_draft() {
    let (folder, display, mut window) = open("(paused: true, lamps: [(at: (0.4, 1.4))])", "none");
    let lamp = display.wait_for("a lamp", |shot| shot.find(look::BULB));
    // The pointer stays down, and so no draft is written yet.
    display.input(&format!("mousemove {} {} mousedown 1", lamp.x.round(), lamp.y.round()));
    display.wait_for("the lamp being dragged", |shot| {
        display.input("mousemove 699 480 sleep 0.2 mousemove 700 480");
        shot.find(look::BULB).filter(|now| now.distance(lamp) > 100.0)
    });
    let drafts = || fs::read_dir(folder.path("data/photovore")).unwrap().count();
    assert_eq!(drafts(), 0);
    folder.shell(&format!("kill -TERM {}", window.0.id()));
    window.0.wait().unwrap();
    assert_eq!(drafts(), 1);
}
