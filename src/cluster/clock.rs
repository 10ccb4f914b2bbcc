//! The virtual clock.

use time::OffsetDateTime;

/// Milliseconds since the run began.
pub type Millis = u64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
/// 2026-01-05 09:00 UTC, a Monday.
const START: u64 = 1_767_603_600;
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

/// RFC 3339, as in an object's metadata.
pub fn timestamp(at: Millis) -> String {
    let moment = date_time(at);
    let (hour, minute, second) = moment.to_hms();
    let (year, month, day) = moment.to_calendar_date();
    format!("{year}-{:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z", u8::from(month))
}

/// The inverse of [`timestamp`]. A time before the run began counts as its start.
pub fn parse_timestamp(text: &str) -> Option<Millis> {
    let numbers: Vec<u16> = text.split(['-', 'T', ':', 'Z']).map_while(|part| part.parse().ok()).collect();
    let [year, month, day, hour, minute, second] = numbers[..] else { return None };
    let month = time::Month::try_from(month as u8).ok()?;
    let date = time::Date::from_calendar_date(year.into(), month, day as u8).ok()?;
    let moment = date.with_hms(hour as u8, minute as u8, second as u8).ok()?.assume_utc();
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
