//! What the playground has to tell its user.

use std::{sync::Arc, time::Duration};

use crate::platform::Draft;

#[derive(Default)]
pub struct Messages {
    pub notice: Option<Notice>,
    pub dialog: Option<Dialog>,
}

/// A line of news that fades by itself.
#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    /// A draft that it offers to restore.
    pub draft: Option<String>,
    left: Duration,
}

/// What covers the window until it is closed.
#[derive(Clone)]
pub enum Dialog {
    Gallery { drafts: Vec<Draft> },
    Help,
    Record,
    Share { fragment: Arc<str> },
    OpenLink,
    Message { title: String, detail: String },
}

impl Messages {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false, draft: None, left: Duration::from_secs(5) });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: true, draft: None, left: Duration::from_secs(7) });
    }

    /// For what must be read before going on.
    pub(super) fn fail(&mut self, title: &str, detail: impl ToString) {
        self.dialog = Some(Dialog::Message { title: title.into(), detail: detail.to_string() });
    }

    pub(super) fn offer_draft(&mut self, text: String, id: String) {
        self.notice = Some(Notice { text, is_problem: false, draft: Some(id), left: Duration::from_secs(15) });
    }

    pub(super) fn fade(&mut self, elapsed: Duration) {
        self.notice.take_if(|notice| {
            // A slow frame must not eat a notice before it has been seen.
            notice.left = notice.left.saturating_sub(elapsed.min(Duration::from_millis(100)));
            notice.left.is_zero()
        });
    }
}
