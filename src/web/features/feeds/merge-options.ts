import type { FilterOption } from '#shared/api/feeds.ts';

/**
 * One feed's options keep the server's order; several feeds' are added up and sorted by name.
 * A choice from an old address is listed even if no item has it, so that it can be seen and changed.
 */
export function mergeOptions(lists: FilterOption[][], chosen: string | undefined): FilterOption[] {
  const counts = new Map<string, number>();
  for (const { value, count } of lists.flat()) counts.set(value, (counts.get(value) ?? 0) + count);

  const options = [...counts].map(([value, count]) => ({ value, count }));
  if (lists.length > 1) options.sort((a, b) => a.value.localeCompare(b.value, 'en'));
  return chosen && !counts.has(chosen) ? [{ value: chosen, count: 0 }, ...options] : options;
}
