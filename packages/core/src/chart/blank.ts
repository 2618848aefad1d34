/** Whether an attribute was written with nothing in it, as editors do for a field that was not filled in. */
export function isBlank(text: string | undefined): boolean {
  return text?.trim() === '';
}
