/** The inbox, narrowed to one watch. */
export function watchAlertsAddress(watchId: string): string {
  return `/alerts?${new URLSearchParams({ watchId })}`;
}
