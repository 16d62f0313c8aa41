//! `photovore record`, judged by ffmpeg. With no GPU it draws in software, so the pictures are small.

use std::{
    fs,
    io::{self, ErrorKind},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use bevy::math::UVec2;
use photovore::{
    record::{
        Format, Frame, Pace, Recorder, Spec, Studio,
        encode::{self, Encoder},
    },
    view::Viewpoint,
};
use photovore_files::{Kind, Outputs};
use photovore_sim::Playback;

use crate::support::{Sandbox, after, assert_says, built_in};

fn output(program: &str, before: &str, file: &Path, after: &str) -> Vec<u8> {
    let mut command = Command::new(program);
    command.args(["-v", "error"]).args(before.split_whitespace()).arg(file).args(after.split_whitespace());
    let output = command.output().unwrap_or_else(|error| panic!("{program}: {error}; install ffmpeg"));
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The codec, width, height, frames decoded and seconds.
pub fn probe(file: &Path) -> String {
    let entries = "stream=codec_name,width,height,nb_read_frames:format=duration";
    let text = output("ffprobe", &format!("-count_frames -of default=nw=1:nk=1 -show_entries {entries}"), file, "");
    String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Every frame in RGB, one after the other.
pub fn decode(file: &Path) -> Vec<u8> {
    let options = "-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -";
    output("ffmpeg", "-i", file, options)
}

fn psnr_db(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    let squares: u64 = a.iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum();
    10.0 * (255.0 * 255.0 * a.len() as f64 / squares as f64).log10()
}

/// Calls its function before each frame.
struct Hindered<W>(Box<dyn Encoder<W>>, fn() -> io::Result<()>);

impl<W> Encoder<W> for Hindered<W> {
    fn push(&mut self, frame: Frame) -> io::Result<()> {
        self.1()?;
        self.0.push(frame)
    }

    fn finish(self: Box<Self>) -> io::Result<W> {
        self.0.finish()
    }
}

fn hindered(path: &Path, spec: Spec, hindrance: fn() -> io::Result<()>) -> Recorder {
    let output = Outputs::default().create(path, Kind::new("a video", "mp4")).unwrap();
    Recorder::with_encoder(output, |out| Ok(Box::new(Hindered(encode::encoder(spec, out)?, hindrance)))).unwrap()
}

#[test]
fn a_slowed_encoder_gets_every_frame_faithfully_and_the_run_is_unchanged() {
    let (sandbox, scene) = (Sandbox::new(), built_in("welcome", 3, &[]));
    let spec = Spec { format: Format::Mp4, size_px: UVec2::new(640, 360), fps: 30 };
    let pace = Pace { from_tick: 0, fps: spec.fps, speed: 1.0 };
    let mut recorder = hindered(&sandbox.path("slow.mp4"), spec, || {
        thread::sleep(Duration::from_millis(50));
        Ok(())
    });
    let viewpoint = Viewpoint { size_px: spec.size_px, ..Viewpoint::default() };
    let mut studio = Studio::open(Playback::new(scene.clone()).unwrap(), viewpoint).unwrap();
    let mut rendered: Vec<Vec<u8>> = Vec::new();
    for index in 0..pace.frames(10.0) {
        studio.playback().seek(pace.tick(index));
        let frame = studio.frame().unwrap();
        rendered.push(frame.pixels().iter().flat_map(|pixel| &pixel[..3]).copied().collect());
        recorder.push(frame).unwrap();
    }
    recorder.finish().unwrap();

    assert_eq!(probe(&sandbox.path("slow.mp4")), "h264 640 360 300 10.000000");
    let decoded = decode(&sandbox.path("slow.mp4"));
    let worst_db =
        decoded.chunks(rendered[0].len()).zip(&rendered).map(|(a, b)| psnr_db(a, b)).fold(f64::MAX, f64::min);
    println!("worst frame: {worst_db:.1} dB");
    assert!(worst_db >= 35.0, "{worst_db} dB");

    studio.playback().seek(500);
    assert_eq!(studio.playback().simulation().state_hash(), after(scene, 10.0).state_hash());
}

#[test]
fn the_first_frame_is_whole_and_no_frame_lags() {
    let sandbox = Sandbox::new();
    for view in ["2d", "3d"] {
        // The lamp moves, so a floor or a robot that was a frame late would show.
        let shot = format!("record torch --size 240x160 --view {view}");
        sandbox.succeeds(&format!("{shot} --seconds 3 --fps 1 --speed 8 --out film.gif"));
        sandbox.succeeds(&format!("{shot} --seconds 1 --fps 1 --from 16 --out first.gif"));
        sandbox.succeeds(&format!("{shot} --seconds 16 --out still.png"));
        let [film, first, still] = ["film.gif", "first.gif", "still.png"].map(|name| decode(&sandbox.path(name)));
        let (second, third) = film[still.len()..].split_at(still.len());
        assert!(psnr_db(third, &still) > 38.0, "{view}: {}", psnr_db(third, &still));
        assert!(psnr_db(&first, &still) > 38.0, "{view}: {}", psnr_db(&first, &still));
        assert!(psnr_db(second, &still) < 28.0, "{view}: the frames must differ");

        let count = |is_it: fn(&[u8]) -> bool| still.chunks(3).filter(|pixel| is_it(pixel)).count();
        assert!(count(|pixel| pixel[0] > 150 && pixel[2] < 130) > 300, "{view}: no light on the floor");
        assert!(count(|pixel| pixel[0] < 100 && pixel[2] > 140) > 30, "{view}: no robots");
    }
}

#[test]
fn odd_sizes_work_in_every_format() {
    let sandbox = Sandbox::new();
    let record = |out: &str| sandbox.succeeds(&format!("record race --seconds 1 --fps 30 --size 131x77 --out {out}")).1;
    assert_says(&record("a.mp4"), &["132x78"]);
    assert_eq!(probe(&sandbox.path("a.mp4")), "h264 132 78 30 1.000000");
    record("a.gif");
    assert_eq!(probe(&sandbox.path("a.gif")), "gif 131 77 30 1.000000");
    record("a.png");
    assert_eq!(probe(&sandbox.path("a.png")), "png 131 77 1 N/A");
}

#[test]
fn a_saved_run_is_filmed_as_it_ran_and_each_option_shows() {
    let sandbox = Sandbox::new();
    let still = |options: &str| {
        sandbox.succeeds(&format!("record {options} --seconds 5 --size 160x100 --out a.png"));
        decode(&sandbox.path("a.png"))
    };
    sandbox.succeeds("run welcome --seed 9 --seconds 5 --save-run a.run");
    let plain = still("a.run");
    assert!(plain == still("welcome --seed 9"));
    for option in
        ["--set lamps.0.candela=1", "--follow Ada", "--follow Ada --view eye", "--caption Hello", "--clock", "--scales"]
    {
        assert!(plain != still(&format!("welcome --seed 9 {option}")), "{option} changed nothing");
    }
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("--out a.avi", ".mp4, .gif or .png"),
        ("--out a.mp4 --size 0x9", "from 16 to 4096"),
        ("--out a.mp4 --size 4000x3000", "3840x2160"),
        ("--out a.mp4 --size wide", "1280x720"),
        ("--out a.gif --fps 60", "1 to 50"),
        ("--out a.mp4 --fps 1", "shorter than one frame"),
        ("--out a.mp4 --speed nan", "0.01 to 10000"),
        ("--out a.mp4 --follow Adda", "did you mean `Ada`"),
        ("--out a.mp4 --view eye", "--follow"),
        ("--out missing/a.mp4", "missing/a.mp4: cannot be written"),
    ] {
        assert_says(&sandbox.fails(&format!("record welcome --seconds 0.2 {options}")), &[cause]);
    }
    assert_eq!(sandbox.file_count(), 0);
}

#[test]
fn a_full_disk_is_reported_and_harms_no_existing_file() {
    let sandbox = Sandbox::new().with("a.mp4", "precious");
    let spec = Spec { format: Format::Mp4, size_px: UVec2::splat(16), fps: 30 };
    let mut recorder = hindered(&sandbox.path("a.mp4"), spec, || Err(ErrorKind::StorageFull.into()));
    let frame = Frame { size_px: spec.size_px, rgba: vec![255; 1024] };
    let error = (0..10).try_for_each(|_| recorder.push(frame.clone())).unwrap_err();
    assert_says(&error.to_string(), &["a.mp4: cannot be written: no storage space"]);
    assert!(recorder.finish().is_err());
    assert_eq!((sandbox.read("a.mp4").as_str(), sandbox.file_count()), ("precious", 1));
}

/// The system refuses the writes that pass a quota, part of the way through.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_is_reported_in_every_format() {
    for name in ["a.mp4", "a.gif", "a.png"] {
        let sandbox = Sandbox::new().with(name, "precious");
        let line =
            format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" record welcome --seconds 2 --size 160x100 --out {name}");
        let mut shell = Command::new("sh");
        shell.current_dir(sandbox.path("")).env("MESA_SHADER_CACHE_DISABLE", "true");
        let output = shell.args(["-c", &line, env!("CARGO_BIN_EXE_photovore")]).output().unwrap();
        assert_says(&String::from_utf8_lossy(&output.stderr), &[&format!("{name}: cannot be written: File too large")]);
        assert_eq!(output.status.code(), Some(1));
        assert_eq!((sandbox.read(name).as_str(), sandbox.file_count()), ("precious", 1));
    }
}

/// Polls until the child has ended or `is_done`.
fn watch(child: &mut Child, mut is_done: impl FnMut() -> bool) {
    while child.try_wait().unwrap().is_none() && !is_done() {
        thread::sleep(Duration::from_millis(10));
    }
}

/// How much a process has written to the folder. An unfinished output has no name there.
#[cfg(target_os = "linux")]
pub fn unfinished_bytes(process_id: u32, folder: &Sandbox) -> u64 {
    let open_files = fs::read_dir(format!("/proc/{process_id}/fd")).into_iter().flatten().flatten();
    let here = open_files.filter(|file| fs::read_link(file.path()).is_ok_and(|path| path.starts_with(folder.path(""))));
    here.filter_map(|file| fs::metadata(file.path()).ok()).map(|file| file.len()).sum()
}

#[cfg(target_os = "linux")]
#[test]
fn any_signal_leaves_a_playable_file() {
    for (signal, name) in [("INT", "a.mp4"), ("INT", "a.gif"), ("TERM", "a.mp4"), ("HUP", "a.gif")] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("record welcome --seconds 100000 --size 160x100 --out {name}"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let id = child.id();
        watch(&mut child, || unfinished_bytes(id, &sandbox) > 10_000);
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());

        let output = child.wait_with_output().unwrap();
        let frames = decode(&sandbox.path(name)).len() / (160 * 100 * 3);
        assert_says(&String::from_utf8_lossy(&output.stderr), &[&format!("holds the first {frames} of")]);
        assert_eq!((output.status.code(), sandbox.file_count()), (Some(1), 1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_flat_over_a_long_recording() {
    let sandbox = Sandbox::new();
    let peak_mb = |seconds: u32| {
        let line = format!("record torch --from 120 --seconds {seconds} --size 160x100 --clock --out a.mp4");
        let (mut child, mut peak_kb) = (sandbox.command(&line).spawn().unwrap(), None);
        let status = format!("/proc/{}/status", child.id());
        watch(&mut child, || {
            let status = fs::read_to_string(&status).unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
            peak_kb = line.and_then(|kb| kb.trim().parse::<u32>().ok()).or(peak_kb);
            false
        });
        assert!(child.wait().unwrap().success());
        f64::from(peak_kb.unwrap()) / 1024.0
    };
    let (short, long) = (peak_mb(5), peak_mb(60));
    println!("peak memory: {short:.0} MB for 150 frames, {long:.0} MB for 1,800");
    // Keeping the extra frames would take 100 MB.
    assert!(long < short + 20.0, "{short} MB, then {long} MB");
}

#[test]
fn it_tells_of_a_script_that_stops_and_of_a_caption_that_is_cut() {
    let scene =
        r#"(robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {"a.rhai": "if step > 2 { throw \"tired\"; }"})"#;
    let sandbox = Sandbox::new().with("stops.ron", scene);
    let record = |options: &str| sandbox.succeeds(&format!("record stops.ron --size 160x100 --out a.png {options}")).1;
    assert!(!record("--seconds 0.1 --caption short").contains("warning"));
    assert_says(&record(&format!("--seconds 3 --caption {}", "long".repeat(40))), &["tired", "caption was cut"]);
}
