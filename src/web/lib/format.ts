export function formatCount(count: number): string {
  return count.toLocaleString('en-GB');
}

export function formatTitle(title: string | null | undefined): string {
  return title?.trim() || 'Untitled';
}
