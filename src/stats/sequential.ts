/**
 * An anytime-valid test for a finite set that is read in random order, by betting (Waudby-Smith and Ramdas).
 * A bettor stakes on each value beating the mean that the null leaves for those unread. Under the null that wealth
 * ever reaches 1/alpha with a chance of at most alpha (Ville's inequality), however often one looks.
 */

/** Both are from 0 to 1. A weight of 0 is an item that the mean leaves out. */
export interface Weighted {
  value: number;
  weight: number;
}

/** Each bettor plays for one gap between the mean and the bound, with a share of the first stake. */
const BETTORS = [
  { gap: 0.025, share: 0.03 },
  { gap: 0.05, share: 0.05 },
  { gap: 0.1, share: 0.54 },
  { gap: 0.16, share: 0.3 },
  { gap: 0.4, share: 0.08 },
];
/** Nobody stakes everything, so that one bad value ruins no one. */
const MOST_STAKED = 0.995;
const LEAST_BOUND = 1e-4;

/** Gives a function to call with each of the `size` items in turn. It says whether their weighted mean is surely above `bound`. */
export function testAbove(bound: number, size: number, alpha: number): (item: Weighted) => boolean {
  const level = Math.max(bound, LEAST_BOUND);
  const bettors = BETTORS.map(({ gap, share }) => ({ stake: gap / (level * (1 - level)), wealth: share }));
  let [unread, excess, isSure] = [size, 0, false];
  return ({ value, weight }) => {
    if (isSure || level >= 1) return isSure;
    const own = weight * (value - level);
    const allowed = -excess / unread--;
    excess += own;
    for (const bettor of bettors)
      bettor.wealth *= 1 + Math.min(bettor.stake, MOST_STAKED / Math.max(level + allowed, 0)) * (own - allowed);
    // Even if all the rest were 0, the mean would stay above.
    const isCertain = excess > unread * level;
    isSure = isCertain || bettors.reduce((sum, { wealth }) => sum + wealth, 0) >= 1 / alpha;
    return isSure;
  };
}

/** The same for both sides. Undefined while neither is sure. `margin` is how far from the bound a mean must be to count. */
export function testSide(
  bound: number,
  margin: number,
  size: number,
  alpha: number,
): (item: Weighted) => "above" | "below" | undefined {
  const [isAbove, isBelow] = [testAbove(bound + margin, size, alpha), testAbove(1 - bound + margin, size, alpha)];
  let side: "above" | "below" | undefined;
  return ({ value, weight }) => {
    side ??= isAbove({ value, weight }) ? "above" : isBelow({ value: 1 - value, weight }) ? "below" : undefined;
    return side;
  };
}
