/** An id with its stamp, if it has one. A stamp is base64url. */
export function stamped(id: string, stamp: string | undefined): string {
  return stamp === undefined ? id : `${id}.${stamp}`;
}
