//! Cron schedules, in UTC.

use crate::cluster::Millis;
use crate::cluster::clock::{self, MINUTE};

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
const WEEKDAYS: &str = "sun mon tue wed thu fri sat";
const DAY: Millis = 24 * 60 * MINUTE;
/// No run lasts this long, so a later time need not be found.
const LOOK_AHEAD: Millis = 3 * DAY;

pub enum Schedule {
    /// Each field is a bit set. `either_day` means that both day fields are restricted, so one match is enough.
    Calendar {
        fields: [u64; 5],
        either_day: bool,
    },
    Every(Millis),
}

impl Schedule {
    /// The error is worded as the API server words it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let expanded = match text.trim() {
            "@hourly" => "0 * * * *",
            "@daily" | "@midnight" => "0 0 * * *",
            "@weekly" => "0 0 * * 0",
            "@monthly" => "0 0 1 * *",
            "@yearly" | "@annually" => "0 0 1 1 *",
            other if other.starts_with('@') => {
                let period = other.strip_prefix("@every ").and_then(clock::parse_duration);
                return period.map(Self::Every).ok_or_else(|| format!("unrecognized descriptor: {other}"));
            }
            other => other,
        };
        let words: Vec<&str> = expanded.split_whitespace().collect();
        let [minute, hour, day, month, weekday] = words[..] else {
            return Err(format!("expected exactly 5 fields, found {}: [{}]", words.len(), words.join(" ")));
        };
        let fields = [
            field(minute, 0, 59, "")?,
            field(hour, 0, 23, "")?,
            field(day, 1, 31, "")?,
            field(month, 1, 12, MONTHS)?,
            field(weekday, 0, 6, WEEKDAYS)?,
        ];
        Ok(Self::Calendar { fields, either_day: [day, weekday].iter().all(|word| !matches!(*word, "*" | "?")) })
    }

    pub(super) fn next_after(&self, after: Millis) -> Option<Millis> {
        if let Self::Every(period) = self {
            return Some(after + (*period).max(MINUTE));
        }
        let mut minutes = (after / MINUTE + 1..(after + LOOK_AHEAD) / MINUTE).map(|minute| minute * MINUTE);
        minutes.find(|at| self.fires_at(clock::date_time(*at)))
    }

    /// Whether the calendar names this minute.
    pub fn fires_at(&self, date: time::OffsetDateTime) -> bool {
        let Self::Calendar { fields, either_day } = self else { return false };
        let has = |field: usize, value: u8| fields[field] >> value & 1 == 1;
        let on_day = || {
            let day = has(2, date.day());
            let weekday = has(4, date.weekday().number_days_from_sunday());
            if *either_day { day || weekday } else { day && weekday }
        };
        has(0, date.minute()) && has(1, date.hour()) && has(3, date.month().into()) && on_day()
    }
}

fn field(text: &str, least: usize, most: usize, names: &str) -> Result<u64, String> {
    let number = |word: &str| {
        let named =
            names.split_whitespace().position(|name| name.eq_ignore_ascii_case(word)).map(|index| index + least);
        named
            .or_else(|| word.parse().ok())
            .ok_or_else(|| format!("failed to parse int from {word}: strconv.Atoi: parsing \"{word}\": invalid syntax"))
    };
    text.split(',').try_fold(0, |bits, part| {
        let (range, step) = part.split_once('/').map_or((part, None), |(range, step)| (range, Some(step)));
        let (first, last) = match range.split_once('-') {
            _ if matches!(range, "*" | "?") => (least, most),
            Some((first, last)) => (number(first)?, number(last)?),
            None => (number(range)?, if step.is_some() { most } else { number(range)? }),
        };
        match step.map_or(Ok(1), number)? {
            _ if first < least => Err(format!("beginning of range ({first}) below minimum ({least}): {part}")),
            _ if last > most => Err(format!("end of range ({last}) above maximum ({most}): {part}")),
            _ if first > last => Err(format!("beginning of range ({first}) beyond end of range ({last}): {part}")),
            0 => Err(format!("step of range should be a positive number: {part}")),
            step => Ok((first..=last).step_by(step).fold(bits, |bits, value| bits | 1 << value)),
        }
    })
}
