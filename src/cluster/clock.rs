//! The virtual clock.

use time::OffsetDateTime;
use time::format_description::BorrowedFormatItem;
use time::macros::datetime;

use crate::manifest::timestamp;

/// Milliseconds since the run began.
pub type Millis = u64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
/// A Monday, in Unix seconds.
const START: u64 = datetime!(2026-01-05 09:00 UTC).unix_timestamp().cast_unsigned();
/// Longer than any run, and short enough that sums of durations cannot overflow.
const LONGEST_SECONDS: u64 = 1 << 32;

pub fn seconds(count: u64) -> Millis {
    count.min(LONGEST_SECONDS) * SECOND
}

pub fn unix_seconds(at: Millis) -> u64 {
    START + at / SECOND
}

pub fn date_time(at: Millis) -> OffsetDateTime {
    OffsetDateTime::from_unix_timestamp(unix_seconds(at).cast_signed()).unwrap_or(OffsetDateTime::UNIX_EPOCH)
}

pub fn format(at: Millis, format: &[BorrowedFormatItem]) -> String {
    date_time(at).format(format).unwrap_or_default()
}

/// RFC 3339, as in an object's metadata.
pub fn timestamp(at: Millis) -> String {
    format(at, timestamp::FORMAT)
}

/// The inverse of [`timestamp`]. A time before the run began counts as its start.
pub fn parse_timestamp(text: &str) -> Option<Millis> {
    let moment = timestamp::parse(text)?;
    Some(seconds(u64::try_from(moment.unix_timestamp()).ok()?.saturating_sub(START)))
}

/// `1:05`, or `1:00:05` past the hour.
pub fn stopwatch(elapsed: Millis) -> String {
    let total = elapsed / SECOND;
    match (total / 3600, total / 60 % 60, total % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A Go duration such as `1m30s`. A bare number counts seconds.
pub fn parse_duration(text: &str) -> Option<Millis> {
    let mut rest = text;
    let mut total = 0.0;
    loop {
        let (number, tail) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let (unit, tail) = tail.split_at(tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len()));
        let scale = match unit {
            "ms" => 0.001,
            "s" | "" => 1.0,
            "m" => 60.0,
            "h" => 3600.0,
            "d" => 86_400.0,
            _ => return None,
        };
        total += number.parse::<f64>().ok().filter(|number| *number >= 0.0)? * scale;
        if tail.is_empty() {
            return Some((total.min(LONGEST_SECONDS as f64) * 1000.0).round() as Millis);
        }
        rest = tail;
    }
}

/// Like [`parse_duration`], but it refuses days and bare numbers as Go does, and in Go's words.
pub fn parse_go_duration(text: &str) -> Result<Millis, String> {
    match parse_duration(text) {
        None => Err(format!("time: invalid duration \"{text}\"")),
        Some(_) if text.contains('d') => Err(format!("time: unknown unit \"d\" in duration \"{text}\"")),
        Some(_) if text != "0" && !text.ends_with(char::is_alphabetic) => {
            Err(format!("time: missing unit in duration \"{text}\""))
        }
        Some(length) => Ok(length),
    }
}
