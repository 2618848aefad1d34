/** What the shop sells, with prices in cents. */
export const PRICES = { tea: 450, mug: 1200 };

export type Item = keyof typeof PRICES;

export const ITEMS = Object.keys(PRICES) as Item[];

export const totalOf = (items: readonly Item[]): number => items.reduce((sum, item) => sum + PRICES[item], 0);
