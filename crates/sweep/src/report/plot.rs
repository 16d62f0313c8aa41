//! One chart as an SVG that stands alone, legend and all.

use super::text::{escape, width, wrap};
use crate::estimate::Estimate;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"];
/// Shapes and dashes tell series apart in grey print.
const MARKS: [&str; 4] =
    ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-5l4.6 8h-9.2z", "m0-5l5 5l-5 5l-5-5z"];
const DASHES: [&str; 4] = ["none", "7 3", "2 2.5", "8 2.5 2 2.5"];

/// Along an axis of levels.
pub const MOST_LABELS: usize = 12;

const WIDTH: f64 = 400.0;
const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 16.0;
const HEIGHT: f64 = 190.0;
const LINE: f64 = 15.0;

pub struct Chart<'a> {
    pub title: String,
    pub x_label: &'a str,
    pub x: Across<'a>,
    pub y_label: &'a str,
    /// The axis covers at least this, which includes 0.
    pub y_extent: [f64; 2],
    pub y_is_share: bool,
    pub series: Vec<Series>,
}

pub enum Across<'a> {
    /// Named places, at x = 0, 1, 2 and so on. Estimates are marks with whiskers.
    Levels(&'a [String]),
    /// From 0 to this. Estimates are lines with bands.
    UpTo(f64),
}

pub struct Series {
    /// Left out of the legend if empty.
    pub name: String,
    pub style: usize,
    pub points: Vec<(f64, Estimate)>,
}

pub fn are_numbers(levels: &[String]) -> bool {
    levels.iter().all(|level| level.parse::<f64>().is_ok())
}

/// Round numbers, with their text, from the last at or before `least` to the first at or past `most`. Both ends are
/// at zero or on their own side of it.
fn ticks([least, most]: [f64; 2]) -> Vec<(f64, String)> {
    let most = if most > least { most } else { 1.0 };
    let span = most - least;
    let power = libm::floor(libm::log10(span / 6.0));
    let steps = [1.0, 2.0, 5.0, 10.0].map(|multiple| multiple * libm::exp10(power));
    let step = steps.into_iter().find(|step| span / step <= 6.001).unwrap_or(span);
    let decimals = (-libm::floor(libm::log10(step) + 1e-9)).max(0.0) as usize;
    // A log can be of any size, and the margin has room for about six digits.
    let is_long = span >= 1e6 || decimals > 4;
    let text =
        |value: f64| if is_long && value != 0.0 { format!("{value:.1e}") } else { format!("{value:.decimals$}") };
    let indices = (least / step + 1e-6).floor() as i32..=(most / step - 1e-6).ceil() as i32;
    indices.map(|index| f64::from(index) * step).map(|value| (value, text(value))).collect()
}

impl Chart<'_> {
    pub fn svg(&self) -> String {
        let mut canvas = Canvas::default();
        let title = wrap(&self.title, 340.0, 3);
        canvas.lines(WIDTH / 2.0, 16.0, r#"text-anchor="middle" font-weight="bold""#, &title);
        let top = 14.0 + LINE * title.len() as f64;
        let bottom = top + HEIGHT;

        let y_ticks = ticks(if self.y_is_share { [0.0, 1.0] } else { self.y_extent });
        let (y_start, y_end) = (y_ticks[0].0, y_ticks[y_ticks.len() - 1].0);
        let y = |value: f64| bottom - HEIGHT * (value - y_start) / (y_end - y_start);
        for (value, text) in &y_ticks {
            canvas.stroke(&format!("M{LEFT} {:.1}H{RIGHT}", y(*value)), if *value == 0.0 { "#888" } else { "#e6e6e6" });
            let text = if self.y_is_share { format!("{:.0}%", value * 100.0) } else { text.clone() };
            canvas.lines(LEFT - 6.0, y(*value) + 4.0, r#"text-anchor="end""#, &[text]);
        }
        let upright = r#"text-anchor="middle" transform="rotate(-90)""#;
        canvas.lines(-top.midpoint(bottom), 13.0, upright, &wrap(self.y_label, HEIGHT + 2.0 * LINE, 1));

        let Axis { from: x_from, to: x_to, ticks: x_ticks, key } = self.x.axis();
        let x = |value: f64| LEFT + (RIGHT - LEFT) * (value - x_from) / (x_to - x_from);
        let mut below = bottom + 18.0;
        for (value, lines) in &x_ticks {
            canvas.stroke(&format!("M{:.1} {bottom}v4", x(*value)), "#888");
            canvas.lines(x(*value), below, r#"text-anchor="middle""#, lines);
        }
        below += 4.0 + LINE * x_ticks.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0) as f64;
        below =
            canvas.lines(LEFT.midpoint(RIGHT), below, r#"text-anchor="middle""#, &wrap(self.x_label, RIGHT - LEFT, 2));
        below = canvas.lines(LEFT, below + 2.0, "", &key);

        for (index, series) in self.series.iter().enumerate() {
            match self.x {
                Across::UpTo(_) => canvas.curve(series, x, y),
                Across::Levels(levels) => {
                    // Series that share a level stand side by side.
                    let shared = self.series.iter().map(|it| it.points.len()).sum::<usize>() > levels.len();
                    let gap = (0.5 * (x(1.0) - x(0.0)) / self.series.len() as f64).min(11.0);
                    let shift = if shared { gap * (index as f64 - (self.series.len() - 1) as f64 / 2.0) } else { 0.0 };
                    canvas.marks(series, are_numbers(levels), |value| x(value) + shift, y);
                }
            }
        }
        let height = canvas.legend(&self.series, below + 4.0, matches!(self.x, Across::Levels(_)));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"#222\">\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>{}</svg>",
            escape(self.y_label),
            canvas.0
        )
    }
}

struct Axis {
    from: f64,
    to: f64,
    /// Each with the lines of its label.
    ticks: Vec<(f64, Vec<String>)>,
    /// What the ticks' letters stand for, where names are too long for the axis.
    key: Vec<String>,
}

impl Across<'_> {
    fn axis(&self) -> Axis {
        match *self {
            Self::UpTo(most) => {
                let within = ticks([0.0, most]).into_iter().filter(|(value, _)| *value <= most * 1.001);
                let ticks = within.map(|(value, text)| (value, vec![text])).collect();
                Axis { from: 0.0, to: most.max(1e-9), ticks, key: Vec::new() }
            }
            Self::Levels(levels) => {
                let every = levels.len().div_ceil(MOST_LABELS);
                let room = (RIGHT - LEFT) * every as f64 / levels.len() as f64 - 4.0;
                let fits = |name: &String| width(name) < 1.7 * room && name.split(' ').all(|word| width(word) < room);
                let named = levels.iter().enumerate().step_by(every);
                let all_fit = named.clone().all(|(_, name)| fits(name));
                let mut axis = Axis { from: -0.5, to: levels.len() as f64 - 0.5, ticks: Vec::new(), key: Vec::new() };
                for ((at, name), letter) in named.zip('A'..) {
                    if all_fit {
                        axis.ticks.push((at as f64, wrap(name, room, 3)));
                    } else {
                        axis.ticks.push((at as f64, vec![letter.into()]));
                        axis.key.extend(wrap(&format!("{letter}: {name}"), RIGHT - LEFT, 2));
                    }
                }
                axis
            }
        }
    }
}

#[derive(Default)]
struct Canvas(String);

fn polyline(points: impl Iterator<Item = (f64, f64)>) -> String {
    points.enumerate().map(|(index, (x, y))| format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })).collect()
}

impl Series {
    fn colour(&self) -> &'static str {
        COLOURS[self.style % COLOURS.len()]
    }
}

impl Canvas {
    /// Gives the y of the next line.
    fn lines(&mut self, x: f64, mut y: f64, attributes: &str, lines: &[String]) -> f64 {
        for line in lines {
            self.0 += &format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escape(line.trim_end()));
            y += LINE;
        }
        y
    }

    fn stroke(&mut self, path: &str, colour: &str) {
        self.0 += &format!(r#"<path d="{path}" fill="none" stroke="{colour}"/>"#);
    }

    fn line(&mut self, path: &str, series: &Series) {
        let (colour, dashes) = (series.colour(), DASHES[series.style % DASHES.len()]);
        self.0 += &format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
        );
    }

    fn mark(&mut self, x: f64, y: f64, series: &Series) {
        let (colour, shape) = (series.colour(), MARKS[series.style % MARKS.len()]);
        self.0 += &format!(r#"<path d="M{x:.1} {y:.1}{shape}" fill="{colour}"/>"#);
    }

    fn curve(&mut self, series: &Series, x: impl Fn(f64) -> f64, y: impl Fn(f64) -> f64) {
        let (x, y) = (&x, &y);
        let edge = |end: usize| series.points.iter().filter_map(move |(at, it)| Some((x(*at), y(it.interval?[end]))));
        let band = polyline(edge(0).chain(edge(1).rev()));
        self.0 += &format!(r#"<path d="{band}" fill="{}" fill-opacity="0.16"/>"#, series.colour());
        match series.points[..] {
            [(at, only)] => self.mark(x(at), y(only.mean), series),
            _ => self.line(&polyline(series.points.iter().map(|(at, it)| (x(*at), y(it.mean)))), series),
        }
    }

    fn marks(&mut self, series: &Series, joined: bool, x: impl Fn(f64) -> f64, y: impl Fn(f64) -> f64) {
        if joined {
            self.stroke(&polyline(series.points.iter().map(|(at, it)| (x(*at), y(it.mean)))), series.colour());
        }
        for &(at, Estimate { mean, interval }) in &series.points {
            if let Some([low, high]) = interval.map(|ends| ends.map(&y)) {
                self.stroke(&format!("M{:.1} {low:.1}h6m-3 0V{high:.1}m-3 0h6", x(at) - 3.0), series.colour());
            }
            self.mark(x(at), y(mean), series);
        }
    }

    /// Entries flow like words. Gives the y at which the chart ends.
    fn legend(&mut self, series: &[Series], mut y: f64, with_marks: bool) -> f64 {
        const MARGIN: f64 = 20.0;
        let (mut x, mut next_y) = (MARGIN, y);
        for series in series.iter().filter(|series| !series.name.is_empty()) {
            let name = wrap(&series.name, 345.0, 3);
            let width = 38.0 + width(&name[0]);
            if x > MARGIN && (name.len() > 1 || x + width > WIDTH) {
                (x, y) = (MARGIN, next_y + 2.0);
            }
            match with_marks {
                true => self.mark(x + 14.0, y - 4.0, series),
                false => self.line(&format!("M{x} {}h22", y - 4.0), series),
            }
            next_y = next_y.max(self.lines(x + 27.0, y, "", &name));
            x += width;
        }
        next_y - 6.0
    }
}
