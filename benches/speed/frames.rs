//! The CPU time of our own systems in one frame of the playground.

use std::{path::Path, sync::Arc, time::Duration};

use bevy_egui::egui::{Context, RawInput, Rect, vec2};
use photovore::{
    model::{Opening, PlayCommand, ViewCommand},
    platform::{Desktop, FileChoice},
    record::Studio,
    ui::{self, Playground},
    view::{Mode, Viewpoint},
};
use photovore_sim::{self as sim, Goal, Registry, history::Opened};

use crate::{
    bench::{Bench, time_s},
    table::{Table, figure},
};

const FRAMES: u32 = 60;
const FRAME: Duration = Duration::from_micros(16_667);
/// By then the crowd has gathered, and its trails are at full length.
const START_S: f64 = 20.0;

pub fn group(bench: &Bench) {
    let about =
        "Mean CPU time of our own systems per frame, at 60 frames a second and 1×. Bevy's renderer is not counted.";
    let table = Table::new(about, ["scene", "view", "stepping, ms", "UI, ms", "drawing, ms", "all, ms"]);
    let moving = ["lamps.0.path=(through: [(1.0, 1.0)])"];
    for (label, name, changes) in [
        ("22 robots", "welcome", &[][..]),
        ("2,000 robots", "crowd", &[]),
        ("2,000 robots, a lamp moving", "crowd", &moving),
    ] {
        let changes: Vec<_> = changes.iter().map(|change| change.parse().expect("the change is valid")).collect();
        let (name, registry, start_tick) = (Path::new(name), Registry::default(), sim::ticks(START_S));
        for (view, mode) in [("2D", Mode::Flat), ("3D", Mode::Orbit)] {
            let desktop = Desktop::new(bench.path("data"), Arc::new(|_| FileChoice::Cancelled));
            let opening = Opening::open(name, &changes, &registry).expect("the scene is built in");
            let mut playground = Playground::new(opening, Box::new(desktop));
            playground.model.send(PlayCommand::RunTo(Some(Goal::at_tick(start_tick))));
            playground.model.advance(Duration::ZERO, Duration::MAX);
            playground.model.send(ViewCommand::Look(Viewpoint { mode, ..Viewpoint::default() }));
            let context = Context::default();
            ui_s(&context, &mut playground);
            let viewpoint = Viewpoint { mode, size_px: playground.model.viewpoint().size_px, ..Viewpoint::default() };
            let mut playback = Opened::open(name, &changes, &registry).expect("the scene is built in").playback;
            playback.seek(start_tick);
            let mut studio = Studio::open(playback, viewpoint).expect("there is a GPU, if only in software");

            let mut sums_s = [0.0; 3];
            for _ in 0..FRAMES {
                sums_s[0] += time_s(|| playground.model.advance(FRAME, Duration::MAX));
                sums_s[1] += ui_s(&context, &mut playground);
            }
            for frame in 1..=FRAMES {
                studio.playback().seek(sim::ticks(START_S + (FRAME * frame).as_secs_f64()));
                studio.frame().expect("the frame is drawn");
                sums_s[2] += studio.drawing_time().as_secs_f64();
            }
            let ms = |sum_s: f64| figure(1e3 * sum_s / f64::from(FRAMES));
            table.row([
                label.into(),
                view.into(),
                ms(sums_s[0]),
                ms(sums_s[1]),
                ms(sums_s[2]),
                ms(sums_s.iter().sum()),
            ]);
        }
    }
}

/// One pass at 1280 × 720 with the pointer over the floor, down to triangles.
fn ui_s(context: &Context, playground: &mut Playground) -> f64 {
    let window = Rect::from_min_size(Default::default(), vec2(1280.0, 720.0));
    let input = RawInput {
        screen_rect: Some(window),
        events: vec![bevy_egui::egui::Event::PointerMoved(window.center())],
        ..RawInput::default()
    };
    time_s(|| {
        let mut output = context.run_ui(input, |ui| ui::show(ui, playground));
        output.textures_delta.clear();
        context.tessellate(output.shapes, output.pixels_per_point)
    })
}
