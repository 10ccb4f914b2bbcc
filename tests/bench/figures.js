export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values) => percentile(values, 0.5);
export const round = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** Figures with a target, and one that is only for information. */
export const atMost = (what, value, limit, unit, note = "") => ({
  what,
  value,
  unit,
  note,
  target: `≤ ${round(limit)}`,
  holds: value <= limit,
});
export const atLeast = (what, value, limit, unit, note = "") => ({
  what,
  value,
  unit,
  note,
  target: `≥ ${round(limit)}`,
  holds: value >= limit,
});
export const aside = (what, value, unit, note = "") => ({ what, value, unit, note, target: "", holds: true });
