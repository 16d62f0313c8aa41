//! Whole numbers and misspelt names in scripts.

use photovore_sim::{
    Input, Registry, Simulation,
    brains::{Detail, Fault},
    scene::{Edit, Generator, Scene},
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use crate::support::{assert_says, read};

fn find_fault(script: &str) -> Option<Fault> {
    (Registry::default().rules_for_file("a.rhai").unwrap().find_fault)(script)
}

/// Its memory after three steps, as when it is typed in the playground.
fn run(script: &str) -> Result<String, Fault> {
    let scene = Scene::from_ron(r#"(robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {"a.rhai": ""})"#);
    let mut world = Simulation::new(scene.unwrap()).unwrap();
    world.apply(&Input::Edits(vec![Edit::File { name: "a.rhai".into(), text: Some(script.into()) }])).unwrap();
    world.run_for(0.5);
    let robot = world.robots().next().unwrap();
    let [Detail::Listing { text, .. }] = &robot.details()[..] else { panic!("it has no memory") };
    robot.brain().fault().map_or(Ok(text.clone()), |fault| Err(fault.clone()))
}

#[test]
fn a_whole_number_gives_what_the_same_float_does() {
    assert_eq!(run("memory = [pow(50 / 100.0, 2), round(517 / 10), sqrt(9)];").unwrap(), "[0.25, 51.0, 3.0]");
    let of_one = "sqrt exp ln log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh floor ceiling round int \
                  fraction to_int to_float to_radians to_degrees is_nan is_finite is_infinite is_zero sign";
    for function in of_one.split(' ') {
        let results = |x: &str| run(&format!("let x = {x}; memory = [{function}(x), x.{function}()];")).unwrap();
        assert_eq!(results("1"), results("1.0"), "{function}");
    }
    let properties =
        |x: &str| run(&format!("let x = {x}; memory = [x.floor, x.round, x.fraction, x.is_nan];")).unwrap();
    assert_eq!(properties("-3"), properties("-3.0"));
    for function in ["pow", "hypot", "atan", "log", "min", "max"] {
        let is_equal = |(x, y)| format!("{function}({x}, {y}) == {function}(3.0, 2.0)");
        let all = [("3", "2"), ("3.0", "2"), ("3", "2.0")].map(is_equal).join(" && ");
        assert_eq!(run(&format!("memory = {all};")).unwrap(), "true", "{function}");
    }
    assert_eq!(run("let x = 1; x += 0.5; memory = [x, 4 ** 0.5, 7 / 2, 7 % 2.5];").unwrap(), "[1.5, 2.0, 3, 2.0]");
}

#[test]
fn a_misspelt_name_is_found_before_it_runs_and_stops_its_robot() {
    for (script, line, says) in [
        ("if reading > 6000 { lft = 0; }", 1, &["`lft`", "did you mean `left`"][..]),
        ("let speed = 1;\nleft = sped;", 2, &["`sped`", "`speed`"]),
        ("if step > 9 { let a = 1; }\nleft = a;", 2, &["`a`", "`let`"]),
        ("fn f() {\n reading }", 2, &["`reading`", "only its own"]),
        ("fn f(light) {\n lihgt }", 2, &["`lihgt`", "`light`"]),
        ("left = loop { break\n rigth; };", 2, &["`rigth`"]),
        ("memory.last = 0;\nif reading >= memory.lsat { left = 100; }", 2, &["`memory.lsat`", "did you mean `last`"]),
        ("memory.last = 0;\nlet a = memory[\"lsat\"];", 2, &["`memory.lsat`"]),
        ("memory = #{last: 0};\nlet a = `${memory.lsat}`;", 2, &["`memory.lsat`"]),
        ("memory.recent = [];\nmemory.recnet.push(1);", 2, &["`memory.recnet`", "`recent`"]),
        ("memory.recent = [0];\nmemory.recnet[0] = 1;", 2, &["`memory.recnet`"]),
        ("memory.place = #{};\nmemory[\"plaec\"].x = 1;", 2, &["`memory.plaec`"]),
        ("memory.count = 0;\nmemory.cuont += 1;", 2, &["`memory.cuont`"]),
        ("memory.seen = 1;\nif \"sene\" in memory {}", 2, &["`memory.sene`"]),
        ("memory.seen = 1;\nmemory.remove(\"sene\");", 2, &["`memory.sene`"]),
        ("switch step { 1 => 0,\n _ => memory.a }", 2, &["`memory.a`", "nowhere"]),
        ("if step > 9 {\n left = sqr(4); }", 2, &["`sqr`", "`sqrt`"]),
        ("let a = [];\nif step > 9 { a.psuh(1); }", 2, &["`psuh`", "`push`"]),
        ("left = memory.a;\nleft = b;", 1, &["`memory.a`"]),
    ] {
        let fault = find_fault(script).unwrap_or_else(|| panic!("nothing is wrong with {script}"));
        assert_eq!(fault.line, Some(line), "{script}");
        assert_says(&fault, says);
        assert_eq!(run(script), Err(fault));
    }
}

#[test]
fn a_key_that_is_assigned_in_any_way_reads_as_nothing_until_then() {
    for (script, memory) in [
        ("if step == 0 { memory.was = memory.last == (); } memory.last = 1;", r#"#{"last": 1, "was": true}"#),
        ("memory.n = (memory.n ?? 0) + 1;", r#"#{"n": 3}"#),
        ("memory[\"n\"] = 1; memory.n += 1;", r#"#{"n": 2}"#),
        ("memory[\"k\" + 1] = 5; memory.a = memory.k1;", r#"#{"a": 5, "k1": 5}"#),
        ("let keys = [\"k\"]; memory[keys[0]] = 5; left = memory.k;", r#"#{"k": 5}"#),
        ("let own = #{key: \"k\"}; memory[own.key] = 5; left = memory.k;", r#"#{"k": 5}"#),
        ("if step == 0 { memory = #{n: 0}; } memory.n += 1;", r#"#{"n": 3}"#),
        ("fn start() { #{n: 7} } memory = start(); left = memory.n;", r#"#{"n": 7}"#),
        ("let copy = memory; copy.n = 1; memory = copy; left = memory.n;", r#"#{"n": 1}"#),
        ("fn get(memory) { memory.n } memory.a = get(#{n: 1});", r#"#{"a": 1}"#),
        ("memory.text += \"x\";", r#"#{"text": "xxx"}"#),
        ("memory.a = #{}; memory.a.b = 1; left = memory.a.b + memory.len();", r#"#{"a": #{"b": 1}}"#),
        ("loop { break { memory.a = 1; }; } left = memory.a;", r#"#{"a": 1}"#),
        ("try { throw 1; } catch (error) { memory.a = error; }", r#"#{"a": 1}"#),
        ("for (x, i) in [5] { memory.a = x + i + later(); } fn later() { 1 }", r#"#{"a": 6}"#),
        ("const A = 2; print(A); memory.a = type_of(A) != \"\" && 1 in 0..A;", r#"#{"a": true}"#),
    ] {
        assert_eq!((find_fault(script), run(script).as_deref()), (None, Ok(memory)), "{script}");
    }
}

#[test]
fn in_the_template_each_name_that_is_misspelt_where_it_is_read_is_named() {
    let template = read("scenes/scripts/merwol.rhai");
    assert_eq!(find_fault(&template), None);
    let mut tried = 0;
    for name in ["reading", "step", "left", "right", "memory.last", "memory.go_left"] {
        for (start, _) in template.match_indices(name) {
            let (before, after) = template.split_at(start + name.len());
            let is_in_comment = before.rsplit('\n').next().unwrap().contains("//");
            let is_key = name.contains('.') || template[..start].ends_with('_');
            if !is_in_comment && !(is_key && (after.starts_with(" = ") || !name.contains('.'))) {
                let fault = find_fault(&format!("{before}x{after}")).unwrap();
                assert_eq!(fault.line, Some(before.lines().count()));
                assert_says(fault, &[&format!("`{name}x`")]);
                tried += 1;
            }
        }
    }
    assert!(tried >= 6);
}

#[test]
fn any_text_is_checked_in_time_that_follows_its_length() {
    let nested = (0..12).fold("lft".to_owned(), |inner, _| format!("switch step {{ 0..15 => {inner} }}"));
    assert_says(find_fault(&nested).unwrap(), &["`lft`"]);
    for link in [" + 1", ".a", "[0]", ".abs()", " && true", " ?? 1"] {
        assert!(find_fault(&format!("left = lft{};", link.repeat(20_000))).is_some());
    }

    let words: Vec<&str> =
        "memory . a [ ] \"a\" = += ; ( ) { } #{ : , fn f let in if 1 left ! ?. |x|".split(' ').collect();
    let mut random = Generator::seed_from_u64(1);
    let rules = Registry::default().rules_for_file("a.rhai").unwrap();
    for _ in 0..500 {
        let script = Vec::from_iter((0..random.random_range(1..8)).map(|_| *words.choose(&mut random).unwrap()));
        let fault = (rules.find_fault)(&format!("memory {}", script.join(" ")));
        assert!(fault.is_none_or(|fault| fault.line == Some(1)), "{script:?}");
    }
}
