/** One way in which replay disagrees with what the store holds. */
export interface Difference {
  /** The entry at which it shows. */
  position: number;
  message: string;
}
