//! Learners that are handed to a real `photovore serve`.

use std::{
    io::{BufRead, BufReader},
    process::{ChildStderr, Command, Stdio},
    thread,
    time::Instant,
};

use photovore::{
    model::{FileCommand, PlayCommand},
    remote::{Address, Connection, Status},
};
use photovore_sim::{Goal, Input, ticks};

use super::*;
use crate::support::{Process, first};

const TOKEN: &str = "open-sesame";

struct Server {
    process: Process,
    address: String,
    _log: BufReader<ChildStderr>,
}

impl Server {
    fn start(folder: &Sandbox, xml: &str, listen: &str) -> Self {
        let mut command = folder.command(&format!("serve {xml} --listen {listen}"));
        let mut process = Process(command.env("PHOTOVORE_TOKEN", TOKEN).stderr(Stdio::piped()).spawn().unwrap());
        let mut log = BufReader::new(process.0.stderr.take().unwrap());
        let address = |line: String| Some(line.strip_prefix("listening on http://")?.to_owned());
        let address = (&mut log).lines().map(Result::unwrap).find_map(address).unwrap();
        Self { process, address, _log: log }
    }

    fn robots(&self) -> usize {
        let request = ureq::get(format!("http://{}/v1/contexts/robot", self.address)).config().proxy(None).build();
        let mut response = request.header("Authorization", format!("Bearer {TOKEN}")).call().unwrap();
        response.body_mut().read_json::<photovore_server::api::ContextReport>().unwrap().robots
    }

    fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.process.0.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }
}

impl User {
    fn connection(&self) -> Option<&Connection> {
        self.harness.state().model.servers().connection(&self.world().learners()[0].name)
    }

    fn goes_to(&mut self, tick: u64) {
        self.model().send(PlayCommand::RunTo(Some(Goal::at_tick(tick))));
        while self.model().transport().goal.is_some() {
            self.model().advance(Duration::ZERO, NO_HURRY);
        }
    }

    fn connects(&mut self, server: &Server, token: &str) {
        if !self.sees("Address") {
            self.clicks("Learn on a server");
            self.frames(20);
        }
        self.harness.get_by_role_and_label(Role::PasswordInput, "Token").focus();
        self.settle();
        self.presses(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(token.into()));
        self.types(Role::TextInput, "Address", &server.address);
        self.plays_until(|user| *user.status() != Status::Connecting);
    }

    fn status(&self) -> &Status {
        &self.connection().unwrap().status
    }

    fn server_updates(&self) -> u64 {
        self.connection().unwrap().learned.as_ref().map_or(0, vsla::Context::updates)
    }

    fn answers(&self) -> usize {
        self.harness.state().model.playback().inputs().iter().filter(|it| matches!(it.1, Input::Answer { .. })).count()
    }

    #[track_caller]
    fn plays_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < 2 * NO_HURRY, "it never came to that: {:?}", self.status());
            self.model().advance(Duration::from_millis(500), NO_HURRY);
            thread::sleep(Duration::from_micros(100));
        }
        self.settle();
    }

    fn bumps_in(&mut self, seconds: f64) -> u64 {
        let bumps = |user: &Self| user.world().robot_summaries().filter_map(|robot| robot.bumps).sum::<u64>();
        let (before, end) = (bumps(self), self.world().tick() + ticks(seconds));
        self.plays_until(|user| user.world().tick() >= end);
        bumps(self) - before
    }

    fn explanation(&self) -> String {
        let robot = first(self.world());
        assert!(robot.brain().bumps().is_some());
        robot.explain()
    }
}

fn bumper_online() -> (Sandbox, Server, User) {
    let folder = Sandbox::new();
    let (server, mut user) = (Server::start(&folder, "bumper.xml", "127.0.0.1:0"), User::opens(&folder, "bumper"));
    user.connects(&server, TOKEN);
    user.must_see("Online");
    (folder, server, user)
}

#[test]
fn pong_learns_on_the_server_and_not_here() {
    let folder = Sandbox::new();
    let (server, mut user) = (Server::start(&folder, "pong.xml", "127.0.0.1:0"), User::opens(&folder, "pong"));
    user.connects(&server, TOKEN);
    let updates_here = user.world().learners()[0].context.updates();
    user.clicks("Train");
    user.plays_until(|user| user.world().pong_summary().unwrap().balls >= 1500 && user.server_updates() > 1000);
    let learner = &user.world().learners()[0];
    let shares: Vec<f64> = learner.curve.points().rev().take(5).map(|(_, share)| share).collect();
    assert!(shares.iter().sum::<f64>() / 5.0 > 0.7, "{shares:?}");
    assert_eq!(learner.context.updates(), updates_here);

    user.clicks("Learn here again");
    user.waits(30);
    assert!(user.connection().is_none() && user.world().learners()[0].context.updates() > updates_here);
}

#[test]
fn a_bumper_outlives_its_server_and_the_run_replays_without_one() {
    let (folder, server, mut user) = bumper_online();
    user.bumps_in(900.0);
    user.plays_until(|user| user.server_updates() > 20);

    let address = server.address.clone();
    drop(server);
    user.plays_until(|user| matches!(user.status(), Status::Offline(_)));
    user.must_see("Offline, so the last actions are repeated");
    let answers = user.answers();
    let (middle_tick, middle_hash) = (user.world().tick(), user.world().state_hash());
    assert!(user.bumps_in(120.0) > 0 && user.answers() == answers);

    let server = Server::start(&folder, "bumper.xml", &address);
    user.plays_until(|user| user.answers() > answers);
    assert!(!user.sees("Offline"));
    user.clicks("⏸ Pause");
    drop(server);
    user.goes_to(user.world().tick() + 1);

    let (end_tick, end_hash) = (user.world().tick(), user.world().state_hash());
    for (tick, hash) in [(middle_tick, middle_hash), (end_tick, end_hash)] {
        user.goes_to(tick);
        assert_eq!(user.world().state_hash(), hash);
    }
    user.clicks("File");
    user.chooses("Save run…", folder.path("remote.run"));
    assert_eq!(folder.json("run remote.run")["state_hash"], user.world().state_hash().to_string());
    assert!(!folder.read("remote.run").contains(&address) && !folder.read("remote.run").contains(TOKEN));

    let mut user = User::opens(&folder, "remote.run");
    user.model().send(PlayCommand::Seek(end_tick));
    user.waits(1);
    user.must_see("none is connected");
    assert!(user.connection().is_none());
}

#[test]
fn offline_it_repeats_the_last_answer_to_that_event() {
    let (_folder, server, mut user) = bumper_online();
    let mut told = std::collections::BTreeMap::new();
    let next = |user: &mut User, phrase: &str| loop {
        user.model().advance(FRAME, NO_HURRY);
        if let Some((event, action)) = user.explanation().split_once(phrase) {
            break (event.to_owned(), action.to_owned());
        }
    };
    while told.len() < 2 {
        told.extend([next(&mut user, "the server said")]);
    }
    drop(server);
    for _ in 0..2000 {
        let (event, action) = next(&mut user, "no answer came, so it fell back on");
        assert_eq!(told[&event], action);
    }
}

#[test]
fn frames_go_on_while_the_server_hangs() {
    let (_folder, server, mut user) = bumper_online();
    server.signal("STOP");
    let mut held_frames = 0;
    while *user.status() == Status::Online {
        let tick = user.world().tick();
        user.model().advance(Duration::from_secs(1), NO_HURRY);
        held_frames += usize::from(user.world().tick() == tick);
    }
    assert!(held_frames > 10 && user.bumps_in(60.0) > 0, "{held_frames}");
    server.signal("CONT");
    let answers = user.answers();
    user.plays_until(|user| user.answers() > answers);
}

#[test]
fn it_stays_connected_through_a_reset_or_a_branch_but_not_into_another_scene() {
    let (_folder, server, mut user) = bumper_online();
    user.plays_until(|user| user.answers() > 5);
    user.clicks("Reset");
    assert!(user.answers() < 5);
    user.plays_until(|user| user.answers() > 10);

    let tick = user.world().tick() / 2;
    user.goes_to(tick);
    user.model().send(Input::Torch(None));
    let answers = user.answers();
    user.plays_until(|user| user.answers() > answers + 5);
    assert_eq!(*user.status(), Status::Online);
    assert!(server.robots() <= user.world().robots().len(), "each new start must not use up the server's places");

    let scene = Arc::new(user.scene());
    user.model().send(FileCommand::OpenScene(scene));
    user.settle();
    assert!(user.connection().is_none() && user.world().learners()[0].remote.is_none());
}

#[test]
fn a_wrong_token_or_configuration_is_named() {
    let other = crate::support::read("scenes/learners/bumper.xml").replace("Length=\"5000\"", "Length=\"4000\"");
    let folder = Sandbox::new().with("other.xml", other);
    let server = Server::start(&folder, "other.xml", "127.0.0.1:0");
    for (token, cause) in [("wrong", "token"), (TOKEN, "was 4000 and is now 5000")] {
        let mut user = User::opens(&folder, "bumper");
        user.connects(&server, token);
        assert!(matches!(user.status(), Status::Offline(said) if said.contains(cause)), "{:?}", user.status());
        assert!(user.bumps_in(60.0) > 0 && user.answers() == 0);
    }
}

#[test]
fn addresses_are_read_as_people_type_them() {
    for typed in ["localhost:7878", " HTTP://127.0.0.1:7878/ ", "http://[::1]:7878", "https://localhost/robots"] {
        assert!(typed.parse::<Address>().unwrap().is_this_computer, "{typed}");
    }
    for typed in ["localhost.example.org", "http://example.org/localhost", "192.0.2.1:7878"] {
        assert!(typed.parse::<Address>().unwrap().is_exposed(), "{typed}");
    }
    for typed in ["", "ftp://localhost", "http://localhost@example.org", "two words", "localhost/?a=b"] {
        assert!(typed.parse::<Address>().is_err(), "{typed}");
    }
    assert!(Sandbox::new().fails("maze --server localhost").contains("no learner"));
}
