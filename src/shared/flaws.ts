/** What we have found, or done, about a vulnerability. Until someone says, it has no state. */
export const FLAW_STATES = ['affected', 'not affected', 'mitigated', 'patched'] as const;
export type FlawState = (typeof FLAW_STATES)[number];

/**
 * The list that a vulnerability is in. `old` holds the catalogue's entries from before a product was watched,
 * which are nobody's work until someone takes one on.
 */
export const FLAW_STAGES = ['open', 'mitigated', 'closed', 'old'] as const;
export type FlawStage = (typeof FLAW_STAGES)[number];

/** The label of the fact that sums it up, among a CVE's others. */
export const OUR_STATE = 'Our state';

/** In one request for a list. */
export const MOST_FLAWS_NAMED = 100;

export const FLAWS_ADDRESS = '/alerts/vulnerabilities';

/** The list, narrowed to one vulnerability. */
export function flawAddress(cve: string): string {
  return `${FLAWS_ADDRESS}?stage=all&q=${cve}`;
}

export function stateLabel({ state, stage }: { state: FlawState | null; stage: FlawStage | null }): string {
  if (state) return state.charAt(0).toUpperCase() + state.slice(1);
  return stage === 'closed' ? 'Dismissed' : 'Not assessed';
}

interface Owned {
  owner: string | null;
}

/** Until it has an owner of its own, it is with its products' owners. */
export function ownersOf({ owner, products }: Owned & { products: Owned[] }): string {
  return owner ?? [...new Set(products.flatMap((product) => product.owner ?? []))].join(', ');
}
