//! Interactions, and the two ways in which they are packed into bytes.

/// An action: one wheel drives, so the robot moves forward as it turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Right,
    Left,
}

impl Turn {
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }

    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Right => "r",
            Self::Left => "l",
        }
    }
}

/// What an action did to the light. No change counts as `Brighter`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LightChange {
    Brighter,
    Darker,
}

/// An action with its outcome, in two bits: `r+` 00, `r-` 01, `l+` 10, `l-` 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interaction(u8);

impl Interaction {
    /// In the order of their codes.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub const fn new(turn: Turn, outcome: LightChange) -> Self {
        Self((turn as u8) << 1 | outcome as u8)
    }

    /// The interaction in the two low bits of `bits`.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 0b11)
    }

    // The mask lets the compiler drop bounds checks, for which the chip has no room.
    pub const fn code(self) -> usize {
        (self.0 & 0b11) as usize
    }

    pub const fn turn(self) -> Turn {
        if self.0 & 0b10 == 0 { Turn::Right } else { Turn::Left }
    }

    pub const fn outcome(self) -> LightChange {
        if self.0 & 0b01 == 0 { LightChange::Brighter } else { LightChange::Darker }
    }

    pub const fn symbol(self) -> &'static str {
        ["r+", "r-", "l+", "l-"][self.code()]
    }
}

/// Two interactions in a row, in four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InteractionPair(u8);

impl InteractionPair {
    pub const fn new(first: Interaction, second: Interaction) -> Self {
        Self(first.0 << 2 | second.0)
    }

    /// All 16, in the order of their codes.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    pub const fn code(self) -> usize {
        (self.0 & 0b1111) as usize
    }

    pub const fn first(self) -> Interaction {
        Interaction::from_bits(self.0 >> 2)
    }

    pub const fn second(self) -> Interaction {
        Interaction::from_bits(self.0)
    }
}

/// The last four enacted interactions in one byte, the newest in the low bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timeline(pub u8);

impl Timeline {
    pub const fn push(&mut self, enacted: Interaction) {
        self.0 = self.0 << 2 | enacted.0;
    }

    pub const fn last(self) -> Interaction {
        Interaction::from_bits(self.0)
    }

    pub const fn last_scheme(self) -> InteractionPair {
        InteractionPair(self.0 & 0b1111)
    }

    /// Oldest first.
    pub fn interactions(self) -> [Interaction; 4] {
        [6, 4, 2, 0].map(|shift| Interaction::from_bits(self.0 >> shift))
    }
}
