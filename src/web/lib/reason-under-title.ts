/**
 * An event's reason begins with the event, so that it can stand alone in a message. Under the alert's title
 * that only repeats it: "Flood, 5 km from Depot" becomes "5 km from Depot".
 */
export function reasonUnderTitle(reason: string, title: string): string {
  if (!title || !reason.startsWith(title)) return reason;
  const rest = reason.slice(title.length);
  if (rest.startsWith(', ')) return rest.slice(2);
  return rest.startsWith(' in ') ? `In ${rest.slice(4)}` : reason;
}
