/** The outline of a pattern. Whoever schedules it checks the fields. */
export function looksLikeCron(pattern: string): boolean {
  const fields = pattern.trim().split(/\s+/);
  return fields.length === 1 ? pattern.startsWith('@') : fields.length === 5 || fields.length === 6;
}

export function isTimezone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}
