//! Small configurations, and a robot to send events to.

use vsla::{Client, Context, EventId, Learners, Outcome, Report};

pub const PUBLISHED: &str = include_str!("../data/bumper-as-published.xml");
pub const DOORS: &str = include_str!("../data/doors.xml");

pub const RESPONDS: &str = r#"DoesSystemRespond="true""#;
pub const BOUNDARY: &str = r#"IsFrameBoundary="true""#;
pub const REWARDS: &str = r#"IsMotivator="true" Motivator="true""#;
pub const PUNISHES: &str = r#"IsMotivator="true" Motivator="false""#;

/// A manager with these events and two actions, of which each lasts 1,000 ms.
pub fn manager(depth: usize, events: &str) -> String {
    let actions = [1, 2].map(|id| format!(r#"<Action Id="{id}"><Param1Default Value="1000"/></Action>"#)).concat();
    format!(
        r#"<EventManager Id="test"><Events EventDepth="{depth}">{events}</Events><Actions>{actions}</Actions></EventManager>"#
    )
}

pub fn event(id: u32, attributes: &[&str], children: &str) -> String {
    format!(r#"<Event Id="{id}" {}>{children}</Event>"#, attributes.join(" "))
}

pub fn context(xml: &str) -> Context {
    Context::new(Learners::parse(xml).unwrap().first().clone())
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rig {
    pub context: Context,
    pub robot: Client,
}

impl Rig {
    pub fn new(xml: &str) -> Self {
        Self { context: context(xml), robot: Client::new(1) }
    }

    pub fn send(&mut self, now_ms: u64, event: u32) -> Report {
        self.send_with(now_ms, event, &[])
    }

    pub fn send_with(&mut self, now_ms: u64, event: u32, values: &[f64]) -> Report {
        self.robot.handle(&mut self.context, now_ms, EventId(event), values).unwrap()
    }

    pub fn advance(&mut self, now_ms: u64) -> Report {
        self.robot.advance(&mut self.context, now_ms)
    }
}

/// When each event was handled, and its id.
pub fn timeline(report: &Report) -> Vec<(u64, u32)> {
    report.records.iter().map(|record| (record.at_ms, record.observation.event.0)).collect()
}

pub fn outcomes(report: &Report) -> Vec<Outcome> {
    report.credits().map(|credit| credit.outcome).collect()
}
