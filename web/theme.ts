// Runs before the first paint, so that a chosen theme does not flash.
try {
  const theme = localStorage.getItem("wavepool.theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {
  // With storage blocked the system's theme applies.
}
