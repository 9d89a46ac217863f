export type Edge = readonly [from: string, to: string];

/** Each cycle as the path that leads back to its start. */
export function findCycles(edges: Edge[]): string[][] {
  const next = new Map<string, Set<string>>();
  for (const [from, to] of edges) next.set(from, (next.get(from) ?? new Set<string>()).add(to));

  const cycles: string[][] = [];
  const finished = new Set<string>();
  function visit(node: string, trail: string[]): void {
    if (finished.has(node)) return;
    if (trail.includes(node)) {
      cycles.push([...trail.slice(trail.indexOf(node)), node]);
      return;
    }
    for (const each of next.get(node) ?? []) visit(each, [...trail, node]);
    finished.add(node);
  }
  for (const node of next.keys()) visit(node, []);
  return cycles;
}
