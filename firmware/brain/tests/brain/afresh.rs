use photovore_brain::{Agent, Interaction, InteractionPair, Merwil, Reading, Settings};

const AFRESH: Settings = Settings { start_afresh: true, ..Settings::DEFAULT };
const SHY: Settings = Settings { valences: [-1, 1, -1, 1], ..AFRESH };

/// Each stretch is a reading, and how often it comes.
fn readings(stretches: &[(u16, usize)]) -> impl Iterator<Item = Reading> {
    stretches.iter().flat_map(|&(counts, steps)| std::iter::repeat_n(Reading(counts), steps))
}

/// The steps, from 1, at which it starts afresh.
fn fresh_starts(settings: &Settings, stretches: &[(u16, usize)]) -> Vec<usize> {
    let mut agent = Agent::new(Merwil::new());
    let steps = readings(stretches).zip(1..).filter_map(|(reading, step)| {
        agent.step(reading, settings);
        agent.policy().has_just_started_afresh().then_some(step)
    });
    steps.collect()
}

#[test]
fn it_starts_afresh_after_50_interactions_over_20_counts_below_its_best() {
    assert_eq!(fresh_starts(&AFRESH, &[(500, 10), (479, 500)]), [60]);
    assert_eq!(fresh_starts(&AFRESH, &[(500, 10), (480, 500)]), []);
    assert_eq!(fresh_starts(&AFRESH, &[(500, 10), (479, 49), (480, 1), (479, 50)]), [110]);
    assert_eq!(fresh_starts(&Settings::DEFAULT, &[(1023, 10), (0, 500)]), []);
}

#[test]
fn both_limits_can_be_set_to_their_ends() {
    let with = |afresh_below, afresh_after| Settings { afresh_below, afresh_after, ..AFRESH };
    assert_eq!(fresh_starts(&with(0, 1), &[(500, 10), (499, 500)]), [11]);
    assert_eq!(fresh_starts(&with(255, 250), &[(1023, 10), (768, 500), (767, 500)]), [760]);
}

#[test]
fn the_best_of_a_merwil_that_is_shy_of_light_is_the_darkest() {
    assert_eq!(fresh_starts(&SHY, &[(500, 10), (100, 500)]), []);
    assert_eq!(fresh_starts(&SHY, &[(500, 10), (100, 10), (120, 500), (121, 500)]), [570]);
}

#[test]
fn it_gets_used_to_a_lamp_that_has_gone_out() {
    assert_eq!(fresh_starts(&AFRESH, &[(1023, 10), (0, 5000)]), [60, 110, 160, 210, 260, 310]);
}

#[test]
fn a_fresh_start_forgets_all_that_it_had_learned() {
    let mut agent = Agent::new(Merwil::new());
    for reading in readings(&[(500, 10), (400, 1), (300, 49)]) {
        agent.step(reading, &Settings { skip_first_scheme: true, ..AFRESH });
    }
    assert!(InteractionPair::all().all(|scheme| agent.policy().count(scheme) == 0));
    assert!(Interaction::ALL.into_iter().all(|intended| agent.policy().alternative(intended).is_none()));
}
