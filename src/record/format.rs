//! The kinds of file, and what each can hold.

use std::{ops::RangeInclusive, path::Path};

use bevy::math::UVec2;
use photovore_files::has_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Gif,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        [Self::Mp4, Self::Gif, Self::Png].into_iter().find(|format| has_extension(path, format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
            Self::Png => "png",
        }
    }

    /// Browsers slow down a GIF whose frames last less than 20 ms.
    pub fn fps_range(self) -> RangeInclusive<u32> {
        1..=if self == Self::Gif { 50 } else { 60 }
    }

    /// A GIF counts time in hundredths of a second, so 30 frames a second would be uneven.
    pub fn default_fps(self) -> u32 {
        if self == Self::Gif { 25 } else { 30 }
    }
}

/// What a recording will be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    pub format: Format,
    pub size_px: UVec2,
    pub fps: u32,
}

impl Spec {
    pub const SIDE_PX: RangeInclusive<u32> = 16..=4096;
    /// H.264's level 5.2, either way up.
    const LARGEST_MP4_PX: UVec2 = UVec2::new(3840, 2160);

    pub fn check(self) -> Result<Self, String> {
        let Self { format, size_px: size, fps } = self;
        let ((least, most), largest) = (Self::SIDE_PX.into_inner(), Self::LARGEST_MP4_PX);
        if size.min_element() < least || size.max_element() > most {
            Err(format!("each side of the picture must be from {least} to {most} pixels"))
        } else if format == Format::Mp4 && (size.max_element() > largest.x || size.min_element() > largest.y) {
            Err(format!("an MP4 can be at most {}x{} pixels", largest.x, largest.y))
        } else if !format.fps_range().contains(&fps) {
            let (name, most) = (format.extension().to_uppercase(), *format.fps_range().end());
            Err(format!("{name} takes from 1 to {most} frames a second"))
        } else {
            Ok(self)
        }
    }

    /// H.264 stores colour for 2 × 2 pixels at a time, so an odd side of an MP4 gains a pixel.
    pub fn stored_size_px(self) -> UVec2 {
        if self.format == Format::Mp4 { (self.size_px + 1) / 2 * 2 } else { self.size_px }
    }
}
