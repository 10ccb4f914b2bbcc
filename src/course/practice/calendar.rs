//! The learner's clock, which is passed in and may be wrong.

use serde::{Deserialize, Serialize};
use time::Date;

const DAY: i64 = 86_400_000;
const JULIAN_1970: i32 = 2_440_588;

/// A date on the learner's own calendar, in days since 1970. It stays that date in any time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Now {
    /// Since 1970.
    pub millis: u64,
    pub today: Day,
}

impl Now {
    pub fn new(millis: u64, minutes_ahead_of_utc: i64) -> Self {
        Self { millis, today: Day((millis as i64 + minutes_ahead_of_utc * 60_000).div_euclid(DAY) as i32) }
    }
}

impl Day {
    /// From `2027-01-31`.
    pub fn parse(text: &str) -> Option<Self> {
        let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else { return None };
        let month = month.parse::<u8>().ok()?.try_into().ok()?;
        Some(Self(
            Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()?.to_julian_day() - JULIAN_1970,
        ))
    }

    #[must_use]
    pub(super) fn plus(self, days: i32) -> Self {
        Self(self.0.saturating_add(days))
    }

    pub fn since(self, earlier: Self) -> i32 {
        self.0.saturating_sub(earlier.0)
    }

    fn date(self) -> Date {
        Date::from_julian_day(self.plus(JULIAN_1970).0).unwrap_or(Date::MAX)
    }

    pub fn iso(self) -> String {
        format!("{:04}-{:02}-{:02}", self.date().year(), self.date().month() as u8, self.date().day())
    }

    /// `Sun 31 Jan`
    pub fn name(self) -> String {
        format!("{:.3} {} {:.3}", self.date().weekday().to_string(), self.date().day(), self.date().month().to_string())
    }
}
