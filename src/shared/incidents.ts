/** An incident's page. The id of any of its alerts leads there too. */
export function incidentAddress(id: string): string {
  return `/alerts/${encodeURIComponent(id)}`;
}
