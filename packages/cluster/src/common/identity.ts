/** Who a member is. */
export interface Identity {
  id: string;
  name: string;
  /** Where to dial it. Null if it only dials out. */
  address: string | null;
}
