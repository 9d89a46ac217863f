/** Starts as only a phone number does, or is grouped as in North America. Dates, sums and addresses are neither. */
const PHONE_LIKE =
  /(?<![\p{L}\d+]|\d[.,:/-]|\p{L}-)(?!(?<=\d )\d{3} \d{3})(?:(?:\+ ?[1-9]|\(?0)(?:[ .()/-]{0,3}\d){7,15}|\(?[2-9]\d\d\)?[ .-]\d{3}[ .-]\d{4})(?![\p{L}\d])/gu;
const DATE = /^\d\d[./-]\d\d[./-]\d{4}/;
const FEWEST_DIGITS = 9;

function isPhoneNumber(found: string): boolean {
  return found.startsWith('+') || (!DATE.test(found) && found.replace(/\D/g, '').length >= FEWEST_DIGITS);
}

export function phoneNumberIn(text: string): string | undefined {
  return text.match(PHONE_LIKE)?.find(isPhoneNumber);
}

export function withoutPhoneNumbers(text: string): string {
  return text.replace(PHONE_LIKE, (found) => (isPhoneNumber(found) ? '[phone]' : found));
}
