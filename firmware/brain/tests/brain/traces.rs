use photovore_brain::{Agent, Interaction, LightChange, Merwil, Merwol, Policy, Reading, Settings};

const SETTINGS: &Settings = &Settings::DEFAULT;

fn rows(trace: &str, expected_rows: usize) -> Vec<Vec<String>> {
    let path = format!("{}/../../tests/data/traces/{trace}.csv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> = text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect();
    assert_eq!(rows.len(), expected_rows, "{trace}");
    rows
}

fn replay_sketch(trace: &str, policy: impl Policy) {
    let mut agent = Agent::new(policy);
    for row in rows(trace, 299) {
        let turn = agent.step(Reading(row[1].parse().unwrap()), SETTINGS);
        assert_eq!(turn.symbol(), row[2], "{row:?}");
    }
}

/// Checks the intention in a row of a simulator's trace, then enacts the row's outcome.
fn enact_row(agent: &mut Agent<impl Policy>, row: &[String]) {
    assert_eq!(agent.intended().symbol(), row[1], "{row:?}");
    agent.enact(if row[2].ends_with('+') { LightChange::Brighter } else { LightChange::Darker }, SETTINGS);
    assert_eq!(agent.timeline().last().symbol(), row[2], "{row:?}");
}

#[test]
fn merwol_turns_as_its_sketch_did() {
    replay_sketch("merwol-sketch", Merwol);
}

#[test]
fn merwil_turns_as_its_sketch_did() {
    replay_sketch("merwil-sketch", Merwil::new());
}

#[test]
fn merwol_intends_as_its_simulator_did() {
    let mut agent = Agent::new(Merwol);
    for row in rows("merwol-simulator", 300) {
        enact_row(&mut agent, &row);
    }
}

#[test]
fn merwil_intends_and_values_as_its_simulator_did() {
    let mut agent = Agent::new(Merwil::new());
    for row in rows("merwil-simulator", 300) {
        enact_row(&mut agent, &row);
        let context = agent.timeline().last();
        let values = Interaction::ALL.map(|next| agent.policy().final_value(context, next, SETTINGS).to_string());
        assert_eq!(values[..], row[3..], "step {}", row[0]);
    }
}
