/// How one brain's robots are told from another's: by shape too, since some people can't use colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Emblem {
    /// Whoever draws the robot gives each number a colour of its own.
    pub palette_slot: u8,
    pub mark: Mark,
}

/// A regular polygon or star, with a corner to the front before it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mark {
    pub corners: u8,
    pub turn_deg: u8,
    /// For a star, how far from the centre its sides dip to.
    pub notch_percent: Option<u8>,
}

impl Mark {
    pub const fn polygon(corners: u8, turn_deg: u8) -> Self {
        Self { corners, turn_deg, notch_percent: None }
    }

    pub const fn star(corners: u8, turn_deg: u8, notch_percent: u8) -> Self {
        Self { corners, turn_deg, notch_percent: Some(notch_percent) }
    }
}
