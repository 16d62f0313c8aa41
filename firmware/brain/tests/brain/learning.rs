use photovore_brain::{Agent, Interaction, InteractionPair, LightChange, Merwil, Reading, Settings, Turn};

const SETTINGS: &Settings = &Settings::DEFAULT;
const INTERACTIONS_IN_48_HOURS: u32 = 48 * 3600 * 5;

/// A robot lit from far along +x. Each turn swings it by 14° and moves it one unit forward.
struct Seeker {
    agent: Agent<Merwil>,
}

impl Seeker {
    fn new() -> Self {
        Self { agent: Agent::new(Merwil::new()) }
    }

    /// How far it gets toward the light per interaction, from -1 to 1, after starting with its back to it.
    fn progress_toward_light(&mut self) -> f64 {
        const INTERACTIONS: u16 = 300;
        let (mut heading_rad, mut x) = (3.0_f64, 0.0);
        for _ in 0..INTERACTIONS {
            let turn = self.agent.step(Reading((500.0 + 400.0 * heading_rad.cos()) as u16), SETTINGS);
            heading_rad += if turn == Turn::Left { 0.25 } else { -0.25 };
            x += heading_rad.cos();
        }
        x / f64::from(INTERACTIONS)
    }

    fn wait_in_the_dark_for_48_hours(&mut self) {
        let mut halvings = 0;
        for _ in 0..INTERACTIONS_IN_48_HOURS {
            let before = self.agent.policy().clone();
            self.agent.step(Reading(0), SETTINGS);
            let enacted = self.agent.timeline().last_scheme();
            if before.count(enacted) < u16::MAX {
                assert!(self.agent.policy().count(enacted) >= before.count(enacted));
                continue;
            }
            halvings += 1;
            for scheme in InteractionPair::all() {
                let kept = before.count(scheme) >> u8::from(scheme.first() == enacted.first());
                assert_eq!(self.agent.policy().count(scheme), kept + u16::from(scheme == enacted), "{scheme:?}");
            }
        }
        assert!(halvings >= 24, "the counters were full only {halvings} times");
    }
}

#[test]
fn merwil_still_follows_light_after_48_hours_in_the_dark() {
    let mut robot = Seeker::new();
    let before = robot.progress_toward_light();
    robot.wait_in_the_dark_for_48_hours();
    let after = robot.progress_toward_light();
    assert!(before > 0.8 && after > 0.8, "its progress was {before} before and {after} after");
}

#[test]
fn merwil_switched_on_in_the_dark_still_learns_48_hours_later() {
    let mut robot = Seeker::new();
    robot.wait_in_the_dark_for_48_hours();
    let progress = robot.progress_toward_light();
    assert!(progress > 0.8, "its progress was {progress}");
}

#[test]
fn skipping_the_first_scheme_leaves_out_that_one_count() {
    let right_brighter = Interaction::new(Turn::Right, LightChange::Brighter);
    for (skip_first_scheme, expected) in [(false, 3), (true, 2)] {
        let mut agent = Agent::new(Merwil::new());
        for _ in 0..3 {
            agent.enact(LightChange::Brighter, &Settings { skip_first_scheme, ..Settings::DEFAULT });
        }
        assert_eq!(agent.policy().count(InteractionPair::new(right_brighter, right_brighter)), expected);
    }
}
