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
    pub offer: Option<Offer>,
    left: Duration,
}

/// A notice's button.
#[derive(Clone, PartialEq)]
pub enum Offer {
    /// The draft with this id.
    Restore(String),
    Undo,
}

impl Notice {
    /// The draft that it offers to restore.
    pub fn draft(&self) -> Option<&str> {
        let Some(Offer::Restore(id)) = &self.offer else { return None };
        Some(id)
    }
}

/// What covers the window until it is closed.
#[derive(Clone)]
pub enum Dialog {
    Gallery {
        drafts: Vec<Draft>,
    },
    Help,
    Record,
    Share {
        fragment: Arc<str>,
    },
    OpenLink,
    Message {
        title: String,
        detail: String,
    },
    /// Something would be lost. `go_ahead` names the button that accepts that.
    Question {
        title: String,
        detail: String,
        go_ahead: &'static str,
    },
}

impl Messages {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false, offer: None, left: Duration::from_secs(5) });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: true, offer: None, left: Duration::from_secs(7) });
    }

    /// For what must be read before going on.
    pub(super) fn fail(&mut self, title: &str, detail: impl ToString) {
        self.show(Dialog::Message { title: title.into(), detail: detail.to_string() });
    }

    /// Older news, such as “Saved”, must not stand above it. An offer of a draft may.
    pub(super) fn show(&mut self, dialog: Dialog) {
        self.notice.take_if(|notice| notice.draft().is_none());
        self.dialog = Some(dialog);
    }

    pub(super) fn offer_draft(&mut self, text: String, id: String) {
        let offer = Some(Offer::Restore(id));
        self.notice = Some(Notice { text, is_problem: false, offer, left: Duration::from_secs(15) });
    }

    pub(super) fn offer_undo(&mut self, text: impl Into<String>) {
        let (text, offer) = (text.into(), Some(Offer::Undo));
        self.notice = Some(Notice { text, is_problem: false, offer, left: Duration::from_secs(7) });
    }

    /// For when Undo would take back something else.
    pub(super) fn withdraw_undo(&mut self) {
        self.notice.take_if(|notice| notice.offer == Some(Offer::Undo));
    }

    pub(super) fn fade(&mut self, elapsed: Duration) {
        self.notice.take_if(|notice| {
            // A slow frame must not eat a notice before it has been seen.
            notice.left = notice.left.saturating_sub(elapsed.min(Duration::from_millis(100)));
            notice.left.is_zero()
        });
    }
}
