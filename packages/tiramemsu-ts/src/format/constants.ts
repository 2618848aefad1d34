/** "TRMS", in the header of every file. */
export const APPLICATION_ID = 0x54524d53;
/** Rises with any change that an older reader would misread. */
export const FORMAT_VERSION = 2;
/** Every file has pages of this size. */
export const PAGE_BYTES = 4096;
/** Every so many positions, an actor's entry goes into the index and its state into a keyframe. */
export const ANCHOR_INTERVAL = 256;
