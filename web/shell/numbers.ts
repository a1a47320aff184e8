/** A formatter whose zero has no minus sign. The library's own option for that is an error in Firefox 115. */
function formatter(options?: Intl.NumberFormatOptions): (value: number) => string {
  const { format } = new Intl.NumberFormat("en", options);
  return (value) => format(value).replace(/^-0$/, "0");
}

const grouping = formatter();
const signing = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });

/** Most numbers need no formatter, which is slow. */
const isPlain = (value: number): boolean => Number.isInteger(value) && Math.abs(value) < 1000;

/** `12,345`, which both languages write alike. */
export const grouped = (value: number): string => (isPlain(value) ? String(value) : grouping(value));

/** `1.50`. A number that rounds to zero has no minus sign. */
export const decimal = (value: number, decimals: number): string => Number(value.toFixed(decimals)).toFixed(decimals);

/** `1,234.57`, with only the decimals that it needs. */
export const short: (value: number) => string = formatter({ maximumFractionDigits: 2 });

/** `1.23K`. */
export const compact: (value: number) => string = formatter({ notation: "compact", maximumFractionDigits: 2 });

/** `+12,345`. */
export const signed = (value: number): string =>
  isPlain(value) ? `${value > 0 ? "+" : ""}${value}` : signing.format(value);

/** `1 note`, `2 notes`. */
export const plural = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
