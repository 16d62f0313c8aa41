//! The manual says what the program does.

#[cfg(target_os = "linux")]
mod commands;

use std::fs;

use photovore_sim::{
    Simulation,
    scene::{
        Event, Lamp, Learner, Pong, Puck, Robot, Scene, SensorEntry, Setup, Swarm, Wall, Zone,
        table::{Field, Table, Value},
    },
    sensors::{bump::Bump, light::Light, range::Range, sight::Sight},
};

use crate::support::{read, repository};

/// Each with its path.
fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let paths = names.map(|name| format!("docs/{}", name.display())).filter(|path| path.ends_with(".md"));
    let others = ["README.md", "CHANGELOG.md", "firmware/hardware/README.md"].map(String::from);
    paths.chain(others).map(|path| (path.clone(), read(&path))).collect()
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

/// The code blocks in one language, from every page.
fn snippets(language: &str) -> Vec<String> {
    let found: Vec<String> = pages().iter().flat_map(|(_, page)| blocks(page, language)).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
        heading.trim_start_matches('#').trim().to_lowercase().chars().filter(kept).collect::<String>().replace(' ', "-")
    };
    for (name, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { repository(&name) } else { repository(&name).with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(target.exists() && (wanted.is_empty() || has_heading()), "{name} links to {link}");
        }
    }
}

#[test]
fn every_learner_in_the_docs_is_valid() {
    for snippet in snippets("xml") {
        assert_eq!(vsla::Learners::parse(&snippet).unwrap().warnings(), [], "{snippet}");
    }
}

#[test]
fn every_scene_in_the_docs_runs() {
    for snippet in snippets("ron") {
        let mut world = Simulation::new(Scene::from_ron(&snippet).unwrap_or_else(|error| panic!("{error}"))).unwrap();
        world.run_for(1.0);
        assert!(world.robots().all(|robot| robot.brain().fault().is_none()), "{snippet}");
    }
}

#[test]
fn every_script_in_the_docs_runs() {
    for snippet in snippets("rhai") {
        assert!(crate::scripts::memory_after_a_step(&snippet).starts_with("#{"));
    }
}

/// Adds a section for `table`, and then for each table inside it that has none yet.
fn describe(title: &str, table: &mut dyn Table, sections: &mut Vec<(String, String)>) {
    let index = sections.len();
    sections.push((title.into(), String::new()));
    let mut rows = String::from("| field | default | range | meaning |\n|---|---|---|---|\n");
    for Field { name, help, unit, range, value } in table.fields() {
        let default = match value {
            Value::Real(_) if name == "at_s" => "required".into(),
            Value::Real(number) => number.to_string(),
            Value::Whole(number) => number.get().to_string(),
            Value::Seed(seed) => seed.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::Size(size) => format!("({}, {})", size.0, size.1),
            Value::Valences([a, b, c, d]) => format!("({a}, {b}, {c}, {d})"),
            Value::Layout(layout) => format!("{layout:?}"),
            Value::Opponent(opponent) => format!("{opponent:?}"),
            Value::Scheme(scheme) => format!("{scheme:?}"),
            Value::Points(_) | Value::Members(_) => "[]".into(),
            Value::Params(_) => "{}".into(),
            Value::Colour(_) => "None".into(),
            Value::Sensors(_) => {
                describe(&format!("`{name}`"), &mut SensorEntry::default(), sections);
                "[]".into()
            }
            Value::Point(_) | Value::Named(_) => "required".into(),
            Value::Text(_)
                if matches!(
                    (title, name),
                    ("`learners`", "name" | "xml") | ("`pong`" | "`sensors`" | "`zones`" | "`events`", _)
                ) =>
            {
                "required".into()
            }
            Value::Text(text) => format!("{text:?}"),
            Value::Table(inner) => {
                describe(&format!("`{name}`"), inner, sections);
                "()".into()
            }
            Value::Optional(optional) => {
                optional.set_present(true);
                describe(&format!("`{name}`"), optional.table().unwrap(), sections);
                "None".into()
            }
        };
        let (least, most) = (*range.start() as f32, *range.end() as f32);
        let range = if least.is_finite() { format!("{least} to {most} {unit}") } else { String::new() };
        rows += &format!("| `{name}` | {default} | {} | {help} |\n", range.trim_end());
    }
    match sections.iter_mut().find(|(_, known)| *known == rows) {
        Some((known, _)) if !known.contains(title) => *known += &format!(", {title}"),
        Some(_) => {}
        None => sections[index].1 = rows,
    }
}

#[test]
fn the_scene_reference_has_every_field_with_its_default_and_range() {
    let tables: [(&str, &mut dyn Table); 14] = [
        ("The scene", &mut Setup::default()),
        ("`lamps`", &mut Lamp::default()),
        ("`walls`", &mut Wall::default()),
        ("`pucks`", &mut Puck::default()),
        ("`robots`", &mut Robot::default()),
        ("`swarms`", &mut Swarm::default()),
        ("`Light(…)`", &mut Light::default()),
        ("`Sight(…)`", &mut Sight::default()),
        ("`Range(…)`", &mut Range::default()),
        ("`Bump(…)`", &mut Bump::default()),
        ("`zones`", &mut Zone::default()),
        ("`events`", &mut Event::default()),
        ("`learners`", &mut Learner::default()),
        ("`pong`", &mut Pong::default()),
    ];
    let mut sections = Vec::new();
    tables.into_iter().for_each(|(title, table)| describe(title, table, &mut sections));
    sections.retain(|(_, rows)| !rows.is_empty());
    let expected: String = sections.iter().map(|(title, rows)| format!("### {title}\n\n{rows}\n")).collect();
    assert!(read("docs/scenes.md").contains(&expected), "the fields in docs/scenes.md should read:\n\n{expected}");
}

/// The ATtiny85's datasheet allows 10 MHz at 2.7 V and 20 MHz at 4.5 V, and a straight line between.
#[test]
fn the_build_guide_gives_the_voltage_that_the_bootloader_needs() {
    let volts = 2.7 + (16.5 - 10.0) / (20.0 - 10.0) * (4.5 - 2.7);
    let guide = read("docs/build-guide.md").replace('\n', " ");
    assert!(guide.contains(&format!("16.5 MHz, for which the chip is rated from about {volts:.1} V")));
}
