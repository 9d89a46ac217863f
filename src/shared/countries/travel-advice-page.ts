export function travelAdvicePage(slug: string): string {
  return `https://www.gov.uk/foreign-travel-advice/${encodeURIComponent(slug.toWellFormed())}`;
}
