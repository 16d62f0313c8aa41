//! Text for HTML and SVG.

use photovore_files::printable;

/// All text from users goes through this.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            _ => out.push(character),
        }
    }
    out
}

/// About the most that it takes in a chart's font.
pub fn width(text: &str) -> f64 {
    text.trim_end().chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> f64 {
    match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 'r' | 't' | '(' | ')' => 4.3,
        'A'..='Z' | 'm' | 'w' | '=' => 9.5,
        '\u{2000}'.. => 12.0,
        _ => 7.5,
    }
}

/// Breaks at spaces where it can. What does not fit ends in an ellipsis.
pub fn wrap(text: &str, room: f64, most_lines: usize) -> Vec<String> {
    let (mut lines, mut left) = (Vec::<String>::new(), 0.0);
    for word in text.split_inclusive(' ') {
        for (index, letter) in word.chars().enumerate() {
            let needed = if index == 0 { width(word) } else { letter_width(letter) };
            if lines.is_empty() || needed > left && letter != ' ' {
                lines.push(String::new());
                left = room;
            }
            lines.last_mut().into_iter().for_each(|line| line.push(letter));
            left -= letter_width(letter);
        }
    }
    if lines.len() > most_lines {
        lines.truncate(most_lines);
        lines[most_lines - 1].push('…');
    }
    lines
}
